#pragma once

#include "checkers/engines/intervals/context.hpp"

namespace brainscan::checkers::intervals {

/// True only if each run of `specific` is one of `general`. Both are tidy, at one location, with gaps in the same
/// places.
[[nodiscard]] bool covers(Context& context, const Path& general, const Path& specific);

}  // namespace brainscan::checkers::intervals
