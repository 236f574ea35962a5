#pragma once

#include <functional>
#include <string>
#include <vector>

#include "checkers/result.hpp"
#include "reports/question.hpp"

namespace brainscan::reports {

/// All that is known about one program. Every form of report is written from this.
struct Report {
  std::string program;
  const ir::System* system = nullptr;
  /// The same program with one edge for each step, which traces and witnesses need. It is made on the first call.
  std::function<const ir::System&()> single_steps;
  /// One for each engine that ran by itself.
  std::vector<checkers::Result> results;
  /// For the page's plot.
  std::vector<checkers::Growth> growth;
  /// The origin's, and those that come from options.
  std::vector<std::string> assumptions;
  /// The printable command that runs the program as it was checked. `--input HEX` completes it.
  std::string run_command;
  bool wants_statistics = false;
  bool wants_invariants = false;
  bool wants_iterations = false;
  std::string proof_file;  ///< Where the script of the certificates goes, if it was asked for.
  /// Long lists are not cut short.
  bool lists_all = false;
  bool leaves_kinds_out = false;  ///< By `--only` or `--skip`.
  Question question = Question::check;
  std::string reference;  ///< For `Question::equiv`: the name of what the program is compared with.

  /// The result that says most about a check.
  [[nodiscard]] const checkers::CheckResult& best(ir::CheckId check) const;
  /// The program's verdict, from the best for each check.
  [[nodiscard]] checkers::Verdict verdict() const;
  /// The time of all engines together.
  [[nodiscard]] double seconds() const;
  /// The greatest length of input up to which some engine has proved all undecided checks.
  [[nodiscard]] std::optional<std::size_t> safe_up_to_bytes() const;
  /// Whether the engines' verdicts on a check are not all the same.
  [[nodiscard]] bool engines_differ(ir::CheckId check) const;
  /// The checks whose best verdict is `verdict`, in the program's order.
  [[nodiscard]] std::vector<ir::CheckId> checks_with(checkers::Verdict verdict) const;
  /// Runs, graphs and plots need the program to be read or checked again, which no limit could cut short.
  [[nodiscard]] bool is_small_enough_to_illustrate() const { return system->locations.size() <= 200'000; }
  /// Whether findings are BTOR2 witnesses rather than bytes of input.
  [[nodiscard]] bool is_model() const { return system->origin->language == "btor2"; }
};

/// The order in which reports speak of verdicts.
inline constexpr std::array verdicts_by_urgency = {checkers::Verdict::unsafe, checkers::Verdict::possible,
                                                   checkers::Verdict::unknown, checkers::Verdict::bounded,
                                                   checkers::Verdict::safe};

/// Throws InternalError if one of the report's results rules out another's finding.
void require_agreement(const Report& report);

}  // namespace brainscan::reports
