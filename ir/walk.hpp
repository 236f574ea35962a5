#pragma once

#include <tsl/robin_map.h>

#include <boost/container/small_vector.hpp>
#include <functional>
#include <span>
#include <vector>

#include "ir/terms.hpp"

// Walks over terms. They keep their own stacks, because terms get millions deep.
namespace brainscan::ir {

/// Calls `finish(term)` for each term under `root` that is not `is_done(term)`, operands first. `finish` must make its
/// term done, and may make new terms. Nothing below a done term is looked at.
template <class IsDone, class Finish>
void walk(const Terms& terms, Term root, const IsDone& is_done, const Finish& finish) {
  if (is_done(root)) return;
  boost::container::small_vector<Term, 32> stack{root};
  while (!stack.empty()) {
    const Term term = stack.back();
    const std::size_t height = stack.size();
    if (!is_done(term)) {
      const std::span operands = terms[term].operands();
      for (auto operand = operands.rbegin(); operand != operands.rend(); ++operand) {
        if (!is_done(*operand)) stack.push_back(*operand);
      }
      if (stack.size() > height) continue;
      finish(term);
    }
    stack.pop_back();
  }
}

/// Every term under `roots`, each once, operands first.
[[nodiscard]] std::vector<Term> cone(const Terms& terms, std::span<const Term> roots);

/// The variables under `roots`, each once.
[[nodiscard]] std::vector<Term> leaves(const Terms& terms, std::span<const Term> roots);

/// Rebuilds terms with some of their parts replaced, simplifying on the way and remembering its results. An `ite`
/// whose condition turns constant has only one arm visited. With constants for all variables, this evaluates.
class Substitution {
 public:
  /// Gives the replacement in `to` for a variable of `from`.
  using Leaf = std::function<Term(Term variable)>;

  /// Within one arena. Variables that are not `set` stay.
  explicit Substitution(Terms& terms) : from_(&terms), to_(&terms) {}
  /// `from` and `to` may be the same.
  Substitution(const Terms& from, Terms& to, Leaf leaf) : from_(&from), to_(&to), leaf_(std::move(leaf)) {}

  /// Replaces any term, not only a variable. Call it before rebuilding a term that contains `original`.
  void set(Term original, Term replacement) { done_[original] = replacement; }

  /// Forgets what was `set` and all results, as is due once `Leaf` answers differently.
  void clear();

  /// "No term" gives "no term".
  Term operator()(Term root);

 private:
  Term rebuild(Term term, const std::array<Term, 3>& operands);

  const Terms* from_;
  Terms* to_;
  Leaf leaf_;
  tsl::robin_map<Term, Term> done_;
};

}  // namespace brainscan::ir
