#include "checkers/engines/termination/quantities.hpp"

#include "checkers/engines/guess/conditions.hpp"
#include "checkers/engines/termination/state_names.hpp"
#include "checkers/engines/termination/tuning.hpp"

namespace brainscan::checkers {
namespace {

using ir::Op;
using ir::Term;

class QuantityFinder {
 public:
  QuantityFinder(const ir::System& system, Rounds& rounds, const LoopScope& scope, const std::set<Term>& unbounded)
      : system_(system), rounds_(rounds), terms_(rounds.relation.terms), scope_(scope), unbounded_(unbounded) {}

  /// The order is that in which a reader would like them: first the distance that the loop's own test measures.
  Quantities find() && {
    std::vector<std::size_t> points = scope_.points;
    std::stable_partition(points.begin(), points.end(), [&](std::size_t point) { return scope_.is_head(point); });
    std::vector<std::pair<std::size_t, Term>> comparisons;
    for (const std::size_t point : points) add_comparisons(point, comparisons);
    for (const auto& [point, comparison] : comparisons) add_difference(point, comparison);
    if (scope_.heads.size() > 1) add_arguments_by_place();
    for (const std::size_t point : points) {
      for (const Rounds::State& state : rounds_.states_at(point)) add_state(point, state);
    }
    for (const auto& [point, comparison] : comparisons) add_phases(point, comparison);
    add_cases(points.front(), comparisons);
    return std::move(found_);
  }

 private:
  /// The comparisons among the point's own states that decide where a round leads, in the order in which they are made.
  void add_comparisons(std::size_t point, std::vector<std::pair<std::size_t, Term>>& comparisons) {
    std::vector<Term> roots{rounds_.after(point, rounds_.relation.states.front().term)};
    for (const std::size_t target : scope_.points) {
      if (rounds_.leads(point, target) == ir::Terms::no) continue;
      for (const Rounds::State& state : rounds_.states_at(target)) {
        if (terms_.sort(state.term).is_word()) roots.push_back(rounds_.after(point, state.term));
      }
    }
    std::vector<Term> cone = ir::cone(terms_, roots);
    std::ranges::sort(cone);
    std::set<Term> with_inputs;
    for (const Term term : cone) {
      const ir::Node& node = terms_[term];
      const bool is_input = node.op == Op::variable && rounds_.state_of(term) == nullptr;
      if (is_input ||
          std::ranges::any_of(node.operands(), [&](Term operand) { return with_inputs.contains(operand); })) {
        with_inputs.insert(term);
      } else if (ir::is_comparison(node.op) && terms_.sort(node.args[0]).is_word() &&
                 comparisons.size() < ranking_tuning.most_comparisons) {
        comparisons.emplace_back(point, term);
      }
    }
  }

  /// An element of an array is bounded wherever it lies.
  [[nodiscard]] bool is_bounded(Term root) const {
    bool is_bounded = true;
    std::set<Term> seen;
    const auto is_done = [&](Term term) { return terms_[term].op == Op::read || seen.contains(term); };
    ir::walk(terms_, root, is_done, [&](Term term) {
      seen.insert(term);
      is_bounded = is_bounded && !unbounded_.contains(term);
    });
    return is_bounded;
  }

  /// The same term over the states of another cut point. No term if that lacks one of them.
  Term moved(Term term, std::size_t to) {
    ir::Substitution move(terms_);
    for (const Term leaf : ir::leaves(terms_, {&term, 1})) {
      const Rounds::State& own = *rounds_.state_of(leaf);
      const auto other = std::ranges::find(rounds_.states_at(to), own.slot, &Rounds::State::slot);
      if (other == rounds_.states_at(to).end()) return {};
      move.set(leaf, own.offset == 0 ? other->meaning : terms_.add(other->meaning, -own.offset));
    }
    return move(term);
  }

  std::optional<std::size_t> add(Quantity quantity) {
    if (!std::ranges::all_of(quantity.at, [&](const auto& entry) { return is_bounded(entry.second); })) return {};
    const auto [entry, is_new] = numbers_.try_emplace({quantity.at, quantity.is_signed}, found_.all.size());
    if (is_new) found_.all.push_back(std::move(quantity));
    return entry->second;
  }

  std::optional<std::size_t> add(std::size_t point, Term word, bool is_signed, std::string name) {
    if (terms_.is_constant(word)) return {};
    Quantity quantity{std::move(name), is_signed, terms_.width(word)};
    for (const std::size_t other : scope_.points) {
      if (const Term there = other == point ? word : moved(word, other)) quantity.at[other] = there;
    }
    return add(std::move(quantity));
  }

  /// A variable, or a side of a comparison.
  std::optional<std::size_t> add_word(std::size_t point, Term word, bool is_signed) {
    std::vector<std::size_t>& words = found_.templates.words;
    if (words.size() >= ranking_tuning.most_words) return {};
    const std::optional<std::size_t> number = add(point, word, is_signed, names_.operand(word));
    if (number && std::ranges::count(words, *number) == 0) words.push_back(*number);
    return number;
  }

  void offer_both_ways(QuantitySum sum) {
    for (int way = 0; way < 2; ++way) {
      if (offered_.insert(sum.parts).second) found_.templates.sums.push_back(sum);
      for (auto& [quantity, factor] : sum.parts) factor = -factor;
      sum.constant = -sum.constant;
    }
  }

  void offer_both_ways(std::optional<std::size_t> quantity) {
    if (quantity) offer_both_ways({{{*quantity, 1}}});
  }

  void add_state(std::size_t point, const Rounds::State& state) {
    if (!terms_.sort(state.term).is_word() || state.slot.variable >= system_.variables.size()) return;
    offer_both_ways(add_word(point, state.meaning, has_sign(system_, state)));
  }

  /// Mutually recursive procedures pass a number on under different names, so their arguments are matched by position.
  void add_arguments_by_place() {
    std::vector<Quantity> places;
    for (const std::size_t head : scope_.heads) {
      std::size_t place = 0;
      for (const Rounds::State& state : rounds_.states_at(head)) {
        const ir::Sort sort = terms_.sort(state.term);
        if (!sort.is_word() || state.slot.cell || state.slot.variable >= system_.variables.size()) continue;
        const ir::Variable& variable = system_.variables[state.slot.variable];
        if (variable.is_hidden || variable.procedure == ir::no_id) continue;
        if (place == places.size()) places.push_back({variable.name, has_sign(system_, state), sort.width});
        Quantity& quantity = places[place++];
        for (const std::size_t point : scope_.points) {
          const bool is_own = rounds_.relation.cut_points[point].within == rounds_.relation.cut_points[head].within;
          const Term there = is_own && quantity.width == sort.width ? moved(state.meaning, point) : Term{};
          if (there) quantity.at[point] = there;
        }
      }
    }
    for (Quantity& quantity : places) offer_both_ways(add(std::move(quantity)));
  }

  [[nodiscard]] bool reads_as_signed(Term comparison) const {
    if (terms_[comparison].op != Op::eq) return terms_[comparison].op == Op::slt;
    return std::ranges::any_of(ir::leaves(terms_, {&comparison, 1}),
                               [&](Term leaf) { return has_sign(system_, *rounds_.state_of(leaf)); });
  }

  /// A constant near the end of its type comes from a test for overflow, and would not help a reader.
  [[nodiscard]] std::optional<std::int64_t> modest_constant(Term term, bool is_signed) const {
    const std::optional<ir::Word> word = terms_.word(term);
    if (!word) return {};
    const ir::Width width = terms_.width(term);
    const std::int64_t value = ir::as_signed(*word, is_signed ? width : ir::word_width);
    const auto limit = static_cast<std::int64_t>(width <= 16 ? ir::all_ones(width) : ir::sign_bit(width) / 2);
    return -limit < value && value < limit ? std::optional{value} : std::nullopt;
  }

  void add_difference(std::size_t point, Term comparison) {
    const auto [a, b, none] = terms_[comparison].args;
    const bool is_signed = reads_as_signed(comparison);
    QuantitySum difference;
    for (const auto& [side, factor] : {std::pair{b, 1}, {a, -1}}) {
      if (const auto constant = modest_constant(side, is_signed)) {
        difference.constant = factor * *constant;
      } else if (const auto number = add_word(point, side, is_signed)) {
        difference.parts.emplace_back(*number, factor);
      } else {
        return;
      }
    }
    offer_both_ways(std::move(difference));
  }

  /// What is linear only piece by piece: a test's outcome, the distance up to its change, the lesser of its sides.
  void add_phases(std::size_t point, Term comparison) {
    const ir::Node node = terms_[comparison];
    const auto [a, b, none] = node.args;
    const auto offer = [&](std::optional<std::size_t> quantity) {
      if (quantity && offered_.insert({{*quantity, 1}}).second) found_.templates.sums.push_back({{{*quantity, 1}}});
    };
    for (const Term outcome : {comparison, terms_.bit_not(comparison)})
      offer(add(point, outcome, false, names_(outcome)));
    const Term zero = terms_.constant(0, terms_.width(a));
    for (const auto& [low, high] : {std::pair{a, b}, {b, a}}) {
      const Term distance = terms_.sub(high, low);
      if (node.op == Op::eq) {
        const std::string modulus = " mod 2^" + std::to_string(terms_.width(a));
        offer(add(point, distance, false, "(" + names_.operand(distance) + modulus + ")"));
      } else if (low == a) {
        offer(add(point, terms_.ite(comparison, distance, zero), false, "max(0, " + names_(distance) + ")"));
      } else {
        const Term reach = terms_.add(distance, 1);
        offer(add(point, terms_.ite(comparison, zero, reach), false, "max(0, " + names_(reach) + ")"));
      }
    }
    if (node.op == Op::eq && reads_as_signed(comparison)) {
      const Term distance = terms_.sub(a, b);
      offer(add(point, magnitude(terms_, distance), false, "abs(" + names_(distance) + ")"));
    }
    if (node.op != Op::eq && !terms_.is_constant(a) && !terms_.is_constant(b)) {
      const std::string both = "(" + names_(a) + ", " + names_(b) + ")";
      offer_both_ways(add(point, terms_.ite(comparison, a, b), node.op == Op::slt, "min" + both));
      offer_both_ways(add(point, terms_.ite(comparison, b, a), node.op == Op::slt, "max" + both));
    }
  }

  [[nodiscard]] bool is_unchanged(Term term) {
    return std::ranges::all_of(scope_.points, [&](std::size_t source) {
      return std::ranges::all_of(scope_.points, [&](std::size_t target) {
        const Term there = moved(term, target);
        return rounds_.leads(source, target) == ir::Terms::no ||
               (there && rounds_.after(source, there) == moved(term, source));
      });
    });
  }

  /// Which way a word moves may depend on something that the loop leaves alone, such as the sign of a step.
  void add_cases(std::size_t point, const std::vector<std::pair<std::size_t, Term>>& comparisons) {
    std::vector<Term> cases;
    std::vector<Rounds::State> moving;
    for (const auto& [own, comparison] : comparisons) {
      if (own == point && is_unchanged(comparison)) cases.push_back(comparison);
    }
    for (const Rounds::State& state : rounds_.states_at(point)) {
      if (!terms_.sort(state.term).is_word() || terms_.width(state.term) == 1) continue;
      is_unchanged(state.meaning) ? cases.push_back(terms_.binary(Op::slt, state.meaning, 0)) : moving.push_back(state);
    }
    cases.resize(std::min(cases.size(), ranking_tuning.most_cases));
    moving.resize(std::min(moving.size(), ranking_tuning.most_cases));
    for (const Term test : cases) {
      for (const Rounds::State& state : moving) {
        for (const Term holds : {test, terms_.bit_not(test)}) {
          const Term word = terms_.ite(holds, state.meaning, terms_.constant(0, terms_.width(state.term)));
          offer_both_ways(add(point, word, has_sign(system_, state),
                              "(" + names_(holds) + " ? " + names_(state.meaning) + " : 0)"));
        }
      }
    }
  }

  const ir::System& system_;
  Rounds& rounds_;
  ir::Terms& terms_;
  const LoopScope& scope_;
  const std::set<Term>& unbounded_;
  StateNames names_{system_, rounds_};
  Quantities found_;
  std::map<std::pair<std::map<std::size_t, Term>, bool>, std::size_t> numbers_;
  std::set<decltype(QuantitySum::parts)> offered_;
};

}  // namespace

ir::Term magnitude(ir::Terms& terms, ir::Term word) {
  return terms.ite(terms.binary(Op::slt, word, 0), terms.neg(word), word);
}

Quantities quantities_of(const ir::System& system, Rounds& rounds, const LoopScope& scope,
                         const std::set<ir::Term>& unbounded) {
  return QuantityFinder{system, rounds, scope, unbounded}.find();
}

}  // namespace brainscan::checkers
