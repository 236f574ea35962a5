#include "reports/difference.hpp"

#include <algorithm>

#include "reports/escape.hpp"
#include "reports/format.hpp"
#include "reports/wording.hpp"

namespace brainscan::reports {
namespace {

using checkers::Behaviour;
using checkers::Difference;
using checkers::Verdict;

constexpr std::size_t bytes_in_an_excerpt = 48;

/// The part from `first` on that fits a line.
std::string excerpt_of(std::span<const std::uint8_t> bytes, std::size_t first) {
  const std::span shown = bytes.subspan(first, std::min(bytes.size() - first, bytes_in_an_excerpt));
  return formatted("{}{}{}", first > 0 ? "..." : "", string_literal(shown),
                   first + shown.size() < bytes.size() ? "..." : "");
}

bool compares_results(const Report& report) {
  return std::ranges::count(report.system->checks, ir::kinds::difference, &ir::Check::kind) > 0;
}

bool is_vacuous(const Report& report) {
  const std::vector<ir::CheckId> checks = report.checks_with(Verdict::safe);
  return !checks.empty() && report.best(checks[0]).is_vacuous;
}

}  // namespace

std::string exit_text(const Report& report, const Behaviour& behaviour) {
  if (!behaviour.exit) return "none";
  const bool has_sign = behaviour.is_result && report.system->origin->language == "c";
  return has_sign ? std::to_string(static_cast<std::int64_t>(*behaviour.exit)) : std::to_string(*behaviour.exit);
}

std::string ending_text(const Report& report, const Behaviour& behaviour) {
  if (!behaviour.exit) return "a broken assumption";
  return formatted("{} {}", behaviour.is_result ? "result" : "exit code", exit_text(report, behaviour));
}

std::string behaviour_text(const Report& report, const Difference& difference, const Behaviour& behaviour) {
  const Behaviour& expected = difference.expected;
  const Behaviour& got = difference.got;
  std::string text;
  if (!expected.output.empty() || !got.output.empty()) {
    const std::size_t common = expected.output == got.output ? 0 : difference.common_bytes();
    const std::size_t first = common < bytes_in_an_excerpt ? 0 : common - bytes_in_an_excerpt / 2;
    text = excerpt_of(bytes_of(behaviour.output), first);
  }
  if (expected.exit != got.exit || expected.is_result != got.is_result)
    add_to_list(text, ending_text(report, behaviour), " and ");
  return text;
}

std::vector<Fact> facts_about_difference(const Report& report, const Places& places, const Difference& difference) {
  std::vector<Fact> facts{{"expected", behaviour_text(report, difference, difference.expected)},
                          {"got", behaviour_text(report, difference, difference.got)}};
  if (!difference.pointer.empty()) {
    facts.push_back({"note", formatted("This may rest on the address in `{}`, which the two programs need not share.",
                                       printable(difference.pointer))});
  }
  if (difference.location == ir::no_id) return facts;
  const ir::Position position = report.system->locations[difference.location].position;
  const std::size_t common = difference.common_bytes();
  const std::string what = common < difference.got.output.size()
                               ? formatted("byte {} of the output is the first wrong one, and is written", common + 1)
                               : "the run ends";
  if (position)
    facts.push_back({"where", formatted("{} at {}: {}", what, places.brief(position), places.code(position))});
  return facts;
}

ir::CheckId most_telling_check(const Report& report) {
  return std::ranges::min(report.checks_with(report.verdict()), {}, [&](ir::CheckId id) {
    const ir::Check& check = report.system->checks[id];
    if (report.question != Question::equiv) return 0;
    return check.kind == ir::kinds::difference ? 0 : check.is_loop() ? 2 : 1;
  });
}

std::string_view grade(const Report& report) {
  if (report.verdict() == Verdict::safe)
    return !compares_results(report) ? "not compared" : report.leaves_kinds_out ? "agrees" : "same";
  if (report.verdict() != Verdict::unsafe) return "undecided";
  const ir::Check& check = report.system->checks[most_telling_check(report)];
  return check.kind == ir::kinds::difference ? "differs" : check.is_loop() ? "hangs" : "faults";
}

std::string reason_for_grade(const Report& report) {
  if (grade(report) == "not compared") return "no check of the chosen kinds fails";
  if (report.verdict() == Verdict::safe) {
    return is_vacuous(report)        ? "but no input counts"
           : report.leaves_kinds_out ? "wherever both end without a fault"
                                     : "on every input that counts";
  }
  const ir::CheckId id = most_telling_check(report);
  const ir::Check& check = report.system->checks[id];
  const checkers::CheckResult& result = report.best(id);
  const std::string what = formatted("{} at {}", title(check), Places(*report.system->origin).brief(check.position));
  if (!result.finding) {
    const std::string limit = qualifier(result);
    if (check.kind != ir::kinds::difference) return what + (limit.empty() ? " is not ruled out" : ": " + limit);
    if (result.safe_up_to_bytes)
      return formatted("agrees on every input of up to {}", counted(*result.safe_up_to_bytes, "byte"));
    if (result.bound) return formatted("agrees wherever both end within {}", counted(*result.bound, "step"));
    return limit.empty() ? "a difference is not ruled out" : limit;
  }
  const auto& difference = result.finding->difference;
  std::string input;
  for (const checkers::NamedValue& argument : difference ? difference->arguments : std::vector<checkers::NamedValue>{})
    add_to_list(input, value_text(argument));
  if (input.empty()) input = excerpt_of(result.finding->witness.input, 0);
  if (!difference) return formatted("on {}: {}", input, what);
  return formatted("on {}: expected {}, got {}", input, behaviour_text(report, *difference, difference->expected),
                   behaviour_text(report, *difference, difference->got));
}

std::string grade_in_words(const Report& report) {
  const std::string_view word = grade(report);
  if ((word == "same" || word == "agrees") && is_vacuous(report)) return "no input counts";
  if (word == "same") return "same as the reference";
  if (word == "agrees") return "agrees with the reference " + reason_for_grade(report);
  if (word == "not compared") return "the results were not compared";
  if (word == "undecided") return reason_for_grade(report);
  return formatted("{} on this input", word == "hangs" ? "runs for ever" : word);
}

}  // namespace brainscan::reports
