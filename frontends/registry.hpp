#pragma once

#include <span>

#include "frontends/front_end.hpp"

namespace brainscan::frontends {

[[nodiscard]] std::span<const FrontEnd> all_front_ends();

/// These give null if there is none.
[[nodiscard]] const FrontEnd* front_end_named(std::string_view name);
[[nodiscard]] const FrontEnd* front_end_for(const ir::SourceFile& file);

}  // namespace brainscan::frontends
