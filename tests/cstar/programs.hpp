#pragma once

#include <string>

#include "checkers/run/run.hpp"
#include "frontends/front_end.hpp"

namespace brainscan::tests {

[[nodiscard]] frontends::Source cstar_source(const std::string& text);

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
