#pragma once

#include <span>

#include "cli/invocation.hpp"

namespace brainscan::cli {

/// The front end for the files of one program, one for each of the invocation's. Throws Refusal rather than guess.
[[nodiscard]] const frontends::FrontEnd& front_end_of(const Invocation& invocation,
                                                      std::span<const ir::SourceFile> files);

/// How the program was read, as an assumption of its report.
[[nodiscard]] std::string reading_of(const ir::Origin& origin);

}  // namespace brainscan::cli
