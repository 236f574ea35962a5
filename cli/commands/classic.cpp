#include "reports/classic.hpp"

#include "cli/commands/commands.hpp"
#include "cli/examination.hpp"
#include "cli/output.hpp"
#include "cli/status.hpp"
#include "cli/terminal.hpp"

namespace brainscan::cli {

void classic(const Invocation& invocation) {
  const Examination examination(invocation);
  const reports::Report& report = examination.report();
  reports::write_classic(report, {invocation.wants_trace, catch_interruptions()}, print);
  tell(reports::classic_remark(report));
  leave(status_of(report.verdict()));
}

}  // namespace brainscan::cli
