#pragma once

#include "checkers/check.hpp"
#include "cli/program.hpp"
#include "reports/report.hpp"

namespace brainscan::cli {

/// For a report on a system that `has_coded_input`: gives each finding the text that a user would type instead, and
/// confirms that on the program as it runs, as far as the time allows. Throws checkers::InternalError.
void transcribe_inputs(reports::Report& report, Program& program, checkers::Clock::time_point deadline);

}  // namespace brainscan::cli
