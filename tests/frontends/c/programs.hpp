#pragma once

#include <string>

#include "checkers/run/run.hpp"
#include "frontends/front_end.hpp"

namespace brainscan::tests {

inline constexpr std::string_view usual_headers =
    "#include <assert.h>\n#include <ctype.h>\n#include <inttypes.h>\n#include <limits.h>\n#include <stdarg.h>\n"
    "#include <stdbool.h>\n#include <stddef.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n"
    "#include <unistd.h>\n";

[[nodiscard]] frontends::Source cstar_source(const std::string& text);
/// With the usual headers included, on its first line.
[[nodiscard]] frontends::Source c_source(const std::string& text);

/// As C* if the first file's name ends in .cstar, and else as C.
[[nodiscard]] ir::System lowered(const frontends::Source& source);

/// Takes the `@` out of the first file, and gives its place.
std::string take_mark(frontends::Source& source);

/// "LINE:COLUMN".
[[nodiscard]] std::string place_in(const frontends::Source& source, ir::Position position);

struct Outcome {
  /// "exit CODE", "discarded", "stopped", or the kind of the fault.
  std::string end;
  std::string place;  ///< Of a fault.
  ir::Step steps = 0;
  std::string output;
};

/// Runs as when checking, but lets `main` return any code.
[[nodiscard]] Outcome outcome_of(frontends::Source source, const std::string& input = "", bool use_passes = true);

}  // namespace brainscan::tests
