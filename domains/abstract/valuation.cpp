#include "domains/abstract/valuation.hpp"

#include <tsl/robin_set.h>

#include "domains/abstract/order.hpp"
#include "domains/abstract/table.hpp"
#include "domains/intervals/arithmetic.hpp"
#include "domains/octagons/integer_view.hpp"
#include "ir/linear.hpp"

namespace brainscan::domains {
namespace {

using ir::Node;
using ir::Op;
using ir::Term;
using ir::Word;
using Set = IntervalSet;

Set truth(bool holds) { return Set::exactly(holds ? 1 : 0, 1); }

/// Whether the narrowed operands say all that the result does, so that it needs no fact of its own.
bool is_implied(const ir::Operation& operation, const Set& result, const OperandSets& operands) {
  if (operation.op == Op::bit_not || operation.op == Op::zext) return true;
  const bool has_fixed_operand = operands.a.only_word() || operands.b.only_word();
  return has_fixed_operand && result.covers(apply(operation, operands.a, operands.b));
}

/// An undecided comparison, or a sum of two terms that seems to wrap.
bool may_gain_from_relations(const ir::Terms& terms, const ir::Node& node, const Set& set) {
  if (ir::is_comparison(node.op)) return set.is_any();
  const bool is_sum = (node.op == Op::add || node.op == Op::sub) && !terms.is_constant(node.args[0]) &&
                      !terms.is_constant(node.args[1]);
  return is_sum && set.size() > 1 && set.greatest() >= ir::sign_bit(set.width());
}

}  // namespace

Valuation::Valuation(Arena& arena, Facts facts) : arena_(&arena), facts_(std::move(facts)) {}

Valuation::~Valuation() = default;

IntegerView& Valuation::integers() {
  if (!integers_) integers_ = std::make_unique<IntegerView>(*this);
  return *integers_;
}

Facts Valuation::exchange(Facts facts) {
  forget_sets();
  has_pinned = false;
  return std::exchange(facts_, std::move(facts));
}

void Valuation::forget_sets() {
  integers_.reset();
  // Clearing takes time for each bucket, so do not carry a big table through many small states.
  constexpr std::size_t few_buckets = 64;
  if (sets_.bucket_count() > few_buckets) {
    sets_ = {};
  } else if (!sets_.empty()) {
    sets_.clear();
  }
}

Set Valuation::set_of(Term term) {
  const ir::Node node = arena_->terms[term];
  if (node.op == Op::constant) return Set::exactly(node.value, node.sort.width);
  const auto fact = facts_.find(term);
  if (node.op == Op::variable) return fact != facts_.end() ? fact->second : arena_->declared_set(term);
  if (const auto known = sets_.find(term); known != sets_.end()) return known->second;
  Set set = set_from_operands(term);
  if (fact != facts_.end()) set = meet(set, fact->second);
  if (arena_->is_relational() && follows_relations_ && may_gain_from_relations(arena_->terms, node, set))
    set = meet(set, set_by_relations(term));
  arena_->work += 1 + set.range_count() / 2;
  sets_[term] = set;
  return set;
}

Set Valuation::set_by_relations(Term term) {
  const ir::Node node = arena_->terms[term];
  const bool uses_integers = has_octagons();
  const WithoutRelations plain(*this);
  if (uses_integers) return integers().set_of(term);
  if (node.op == Op::slt) return Set::any(1);
  return ir::is_comparison(node.op) ? relate(node) : set_by_comparisons(*this, term);
}

Set Valuation::set_from_operands(Term term) {
  const auto [a, b, c] = arena_->terms[term].args;
  const ir::Operation operation = arena_->terms.operation(term);
  const Set first = set_of(a);
  if (operation.op != Op::ite) return arena_->domain.apply(operation, first, b ? set_of(b) : Set{});
  if (first.only_word()) return set_of(first.least() != 0 ? b : c);
  return arena_->domain.join(set_of(b), set_of(c));
}

/// Decides a comparison by what its operands have in common, or by a chain of earlier comparisons.
Set Valuation::relate(const ir::Node& comparison) {
  const Term a = comparison.args[0];
  const Term b = comparison.args[1];
  const ir::Terms& terms = arena_->terms;
  if (terms.is_constant(a) || terms.is_constant(b)) {
    const ir::Linear difference = ir::Linear::difference(terms, a, b);
    if (comparison.op == Op::eq && difference.parts().empty()) return truth(difference.is_zero());
    return Set::any(1);
  }
  const Orderings possible = possible_orderings(*this, a, b);
  if (comparison.op == Op::eq)
    return Set::between(possible.less || possible.greater ? 0 : 1, possible.equal ? 1 : 0, 1);
  return Set::between(possible.equal || possible.greater ? 0 : 1, possible.less ? 1 : 0, 1);
}

Set Valuation::tight_set_of(Value value, ir::Width width) {
  Set set = set_of(value, width);
  if (!arena_->is_relational() || set.size() <= 1) return set;
  if (has_octagons()) set = meet(set, set_by_relations(value.shadow));
  Term core = arena_->terms.displaced(value.shadow).base;
  if (arena_->terms[core].op == Op::zext) core = arena_->terms[core].args[0];
  if (arena_->is_leaf(core)) return set;
  std::optional table = tabulate(*this, value.shadow);
  return table ? meet(set, Set::of_words(std::move(table->results), width)) : set;
}

Value Valuation::shallow(Term term) {
  return arena_->depth(term) > Limits::deepest_term ? arena_->some(set_of(term)) : arena_->value_of(term);
}

std::vector<Term> Valuation::open_leaves(Term term, std::size_t most) {
  std::vector<Term> leaves;
  tsl::robin_set<Term> seen(32);
  boost::container::small_vector<Term, 32> stack{term};
  while (!stack.empty() && leaves.size() < most) {
    const Term next = stack.back();
    stack.pop_back();
    if (arena_->terms.is_constant(next) || !seen.insert(next).second) continue;
    if (arena_->is_leaf(next) && !set_of(next).only_word()) leaves.push_back(next);
    for (const Term operand : arena_->terms[next].operands()) stack.push_back(operand);
  }
  arena_->work += 1 + seen.size() / 4;
  return leaves;
}

bool Valuation::assume(Value condition, bool holds) {
  return condition.shadow ? assume(condition.shadow, truth(holds)) : (condition.word != 0) == holds;
}

bool Valuation::assume(Term term, const Set& set) { return assume(term, set, false); }

bool Valuation::revisit(Term term) { return assume(term, Set(facts_.at(term)), true); }

bool Valuation::assume(Term term, const Set& set, bool insists) {
  narrowings_left_ = Limits::most_narrowings;
  has_reached_leaves_only_ = true;
  const bool is_feasible = narrow(term, set, insists);
  forget_sets();
  if (!is_feasible || !arena_->is_relational()) return is_feasible;
  return (has_reached_leaves_only_ || narrow_by_table(term, set)) && (!has_octagons() || narrow_by_inequalities());
}

/// The reduction from the octagon and the comparisons to the sets.
bool Valuation::narrow_by_inequalities() {
  const WithoutRelations plain(*this);
  if (integers().polyhedron().is_empty()) return false;
  const std::vector narrower = integers().narrower_terms();
  if (narrower.empty()) return true;
  const bool is_feasible =
      std::ranges::all_of(narrower, [&](const auto& term) { return narrow(term.first, term.second); });
  forget_sets();
  return is_feasible;
}

bool Valuation::narrow_by_table(Term term, const Set& set) {
  const std::optional table = tabulate(*this, term);
  if (!table) return true;
  std::vector<Word> kept;
  for (std::size_t row = 0; row < table->arguments.size(); ++row) {
    if (set.contains(table->results[row])) kept.push_back(table->arguments[row]);
  }
  const bool has_words = narrow(table->leaf, Set::of_words(std::move(kept), arena_->terms.width(table->leaf)));
  forget_sets();
  return has_words;
}

/// The sets that are remembered meanwhile may be too large, which is sound. `assume` forgets them afterwards.
bool Valuation::narrow(Term term, const Set& wanted, bool insists) {
  const Set known = set_of(term);
  const Set set = meet(known, wanted);
  if (set.is_empty()) return false;
  if (!insists && set.covers(known)) return true;
  arena_->work += 4 + set.range_count();
  has_pinned = has_pinned || (set.only_word() && (set.width() > 1 || arena_->is_leaf(term)));
  if (arena_->is_leaf(term) || --narrowings_left_ < 0) {
    record(term, set);
    return true;
  }
  sets_[term] = set;
  return arena_->terms[term].op == Op::ite ? narrow_choice(term, set) : narrow_operation(term, set);
}

bool Valuation::narrow_choice(Term term, const Set& set) {
  const auto [condition, then, otherwise] = arena_->terms[term].args;
  record(term, set);
  const Set conditions = set_of(condition);
  const bool may_hold = conditions.contains(1) && !meet(set_of(then), set).is_empty();
  const bool may_fail = conditions.contains(0) && !meet(set_of(otherwise), set).is_empty();
  if (may_hold == may_fail) return may_hold;
  return narrow(condition, truth(may_hold)) && narrow(may_hold ? then : otherwise, set);
}

bool Valuation::narrow_operation(Term term, const Set& set) {
  const auto [a, b, unused] = arena_->terms[term].args;
  const ir::Operation operation = arena_->terms.operation(term);
  const OperandSets operands = narrow_operands(operation, set, set_of(a), b ? set_of(b) : Set{});
  if (!is_implied(operation, set, operands)) record(term, set);
  return narrow(a, operands.a) && (!b || narrow(b, operands.b)) && narrow_short_version(Node(arena_->terms[term]), set);
}

/// A test for overflow repeats an operation on extended operands. What it shows holds for the short result too.
bool Valuation::narrow_short_version(const Node& wide, const Set& set) {
  if (wide.op != Op::add && wide.op != Op::sub && wide.op != Op::mul) return true;
  ir::Terms& terms = arena_->terms;
  const auto short_operand = [&](Term term) {
    return terms[term].op == Op::sext || terms[term].op == Op::zext ? terms[term].args[0] : Term{};
  };
  const Term a = short_operand(wide.args[0]);
  const Term b = short_operand(wide.args[1]);
  if (!a || !b || terms.width(a) != terms.width(b) || terms.width(a) == 1) return true;
  const Term result = terms.binary(wide.op, a, b);
  return narrow(result, resized(set, terms.width(a)));
}

void Valuation::record(Term term, const Set& set) {
  // To know that two words differ is to know of a hole.
  if (arena_->domain.relations == Relations::none && arena_->terms[term].op == Op::eq) return;
  has_reached_leaves_only_ = has_reached_leaves_only_ && arena_->is_leaf(term);
  facts_[term] = arena_->domain.round(set);
}

}  // namespace brainscan::domains
