#pragma once

#include <string>
#include <string_view>

#include "reports/report.hpp"

// The words that all forms of report share. Every text is printable.
namespace brainscan::reports {

/// What a verdict claims, and what it does not.
[[nodiscard]] std::string_view meaning(checkers::Verdict verdict);

/// What a kind of check looks for, as a sentence.
[[nodiscard]] std::string meaning_of_kind(std::string_view kind);

/// The kind, with the name of the property or variable if there is one.
[[nodiscard]] std::string title(const ir::Check& check);

/// What follows the verdict: "at step 6", "up to step 200", or the reason for `unknown`. Often empty.
[[nodiscard]] std::string qualifier(const checkers::CheckResult& result);

/// Who gave the verdict: "bmc", or "intervals, rung 2". Empty if nobody did.
[[nodiscard]] std::string author(const checkers::CheckResult& result);

/// How the engines' verdicts on a check differ, such as "a false alarm". Empty if they do not.
[[nodiscard]] std::string_view difference(const Report& report, ir::CheckId check);

/// "3 checks: 1 unsafe, 2 safe".
[[nodiscard]] std::string tally(const Report& report);

/// Decimal, but for what is easier to recognise as an address or as a distance from 2^64.
[[nodiscard]] std::string number_text(ir::Word word);
[[nodiscard]] std::string number_text(const ir::Bits& bits);

/// "x ∈ [0,4] ∪ [6,255]", or "x = 5".
[[nodiscard]] std::string set_text(const ir::System& system, const checkers::NamedSet& set);
/// The same for the first `most`, in one list.
[[nodiscard]] std::string sets_text(const ir::System& system, const std::vector<checkers::NamedSet>& sets,
                                    std::size_t most = 16);

/// Without the front end's own variables, and with each word of a program's memory named by its address, as `*0x1000`.
[[nodiscard]] std::vector<checkers::NamedSet> readable_sets(const ir::System& system,
                                                            std::vector<checkers::NamedSet> sets);

/// The invariants that belong to a command, a statement or a loop, in the program's order and in the user's terms.
[[nodiscard]] std::vector<checkers::Invariant> placed_invariants(const ir::System& system,
                                                                 const checkers::Result& result);

/// The kinds of check that the built-in languages have, each with its meaning.
[[nodiscard]] std::span<const std::pair<std::string_view, std::string_view>> built_in_kinds();

}  // namespace brainscan::reports
