#include "reports/many.hpp"

#include <algorithm>

#include "reports/escape.hpp"
#include "reports/format.hpp"
#include "reports/places.hpp"
#include "reports/wording.hpp"

namespace brainscan::reports {

std::string gist(const Report& report) {
  if (report.verdict() == checkers::Verdict::safe) return counted(report.system->reported_checks(), "check");
  const std::vector<ir::CheckId> checks = report.checks_with(report.verdict());
  const ir::Check& first = report.system->checks[checks.at(0)];
  std::string text = formatted("{} at {}", title(first), Places(*report.system->origin).brief(first.position));
  if (checks.size() > 1) put(text, " and {} more", checks.size() - 1);
  const std::string detail = qualifier(report.best(checks[0]));
  if (report.verdict() != checkers::Verdict::unsafe && !detail.empty()) add_to_list(text, detail, ": ");
  return text;
}

std::string closing_table(const std::vector<Outcome>& outcomes, double seconds, Palette palette) {
  std::vector<Row> rows{
      {palette.faint("program"), palette.faint("verdict"), palette.faint("time"), palette.faint("why")}};
  for (const Outcome& outcome : outcomes) {
    const std::string name = printable(outcome.program);
    const std::size_t repeated =
        outcome.gist.starts_with(name + ':') ? outcome.gist.find_first_not_of(": ", name.size()) : 0;
    rows.push_back({name, outcome.verdict ? palette.verdict(*outcome.verdict) : palette.error(outcome.verdict_name()),
                    duration_text(outcome.seconds), printable(outcome.gist.substr(repeated))});
  }
  std::string totals;
  for (const checkers::Verdict verdict : verdicts_by_urgency) {
    const auto count = std::ranges::count(outcomes, std::optional{verdict}, &Outcome::verdict);
    if (count > 0) add_to_list(totals, formatted("{} {}", count, name(verdict)));
  }
  const auto errors = std::ranges::count_if(outcomes, [](const Outcome& outcome) { return !outcome.verdict; });
  if (errors > 0) add_to_list(totals, counted(static_cast<std::uint64_t>(errors), "error"));
  return formatted("{}\n{}: {} ({})\n", table(rows), counted(outcomes.size(), "program"), totals,
                   duration_text(seconds));
}

}  // namespace brainscan::reports
