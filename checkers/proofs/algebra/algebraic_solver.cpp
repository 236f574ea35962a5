#include "checkers/proofs/algebra/algebraic_solver.hpp"

#include <algorithm>

#include "ir/linear.hpp"
#include "solvers/stopper.hpp"

namespace brainscan::checkers {
namespace {

using ir::Op;
using ir::Term;

constexpr struct {
  unsigned most_lemmas = 200;  ///< For one query.
  std::uint64_t conflicts = 5000;
  std::size_t most_summands_in_gates = 2;
} tuning;

}  // namespace

bool is_nonlinear(const ir::Terms& terms, Term term) {
  const ir::Node& node = terms[term];
  return node.op >= Op::mul && node.op <= Op::srem && !terms.is_constant(node.args[1]);
}

AlgebraicSolver::AlgebraicSolver(TransitionRelation& relation, std::unique_ptr<solvers::Solver> solver, Sums sums,
                                 std::function<bool()> should_stop)
    : relation_(&relation),
      terms_(relation.terms),
      solver_(std::move(solver)),
      sums_(sums),
      should_stop_(std::move(should_stop)),
      evaluate_(terms_, terms_, [this](Term leaf) { return solver_->value(leaf); }) {}

bool AlgebraicSolver::classify(Term term) {
  const ir::Node& node = terms_[term];
  const auto [a, b, c] = node.args;
  const auto spreads = [&](std::set<Term>& marked, bool starts_here) {
    const bool is_marked =
        starts_here || std::ranges::any_of(node.operands(), [&](Term part) { return marked.contains(part); });
    if (is_marked && node.sort.width > 1) marked.insert(term);
    return is_marked;
  };
  const bool has_product = spreads(with_products_, is_nonlinear(terms_, term));
  const bool has_sum =
      spreads(with_sums_, node.op == Op::mul || node.op == Op::sub || (node.op == Op::add && !terms_.is_constant(b)));
  if (!ir::is_comparison(node.op) || !terms_.sort(a).is_word()) return is_nonlinear(terms_, term);
  if (sums_ == Sums::left_out && (has_sum || has_product)) return true;
  return node.op == Op::eq &&
         (has_product || ir::Linear::difference(terms_, a, b).parts().size() > tuning.most_summands_in_gates);
}

Term AlgebraicSolver::abstracted(Term root) {
  const auto finish = [&](Term term) {
    const ir::Node node = terms_[term];
    std::array<Term, 3> operands;
    std::ranges::transform(node.operands(), operands.begin(), [&](Term part) { return abstractions_.at(part); });
    Term result = term;
    if (classify(term)) {
      result = relation_->fresh(node.sort);
    } else if (operands != node.args) {
      result = node.op == Op::fill ? terms_.fill(operands[0], node.sort.index_width)
                                   : terms_.apply(terms_.operation(term), operands[0], operands[1], operands[2]);
    }
    abstractions_[term] = result;
  };
  ir::walk(
      terms_, root, [&](Term term) { return abstractions_.contains(term); }, finish);
  return abstractions_.at(root);
}

ir::Word AlgebraicSolver::value(Term term) {
  const Term constant = evaluate_(abstracted(term));
  return terms_[constant].value;
}

AlgebraicSolver::Literals AlgebraicSolver::literals_behind(std::vector<Term> pending) {
  Literals literals;
  std::set<Term> seen;
  while (!pending.empty()) {
    const Term term = pending.back();
    pending.pop_back();
    if (!seen.insert(term).second) continue;
    const ir::Node node = terms_[term];
    const auto [a, b, c] = node.args;
    if (node.op == Op::ite) {
      pending.insert(pending.end(), {a, value(a) != 0 ? b : c});
    } else if ((node.op == Op::bit_and || node.op == Op::bit_or) && node.sort.width == 1 &&
               (value(term) != 0) == (node.op == Op::bit_or)) {
      pending.push_back(value(a) == value(term) ? a : b);
    } else {
      std::ranges::copy(node.operands(), std::back_inserter(pending));
    }
    if (!ir::is_comparison(node.op) || !terms_.sort(a).is_word() || terms_.width(a) == 1) continue;
    if (node.op == Op::eq) {
      (value(term) != 0 ? literals.equal : literals.unequal).push_back(term);
    } else if (value(a) == value(b)) {
      literals.ties.push_back(term);
    }
  }
  return literals;
}

Term AlgebraicSolver::lemma(const Literals& literals, ir::Width width, bool uses_ties) {
  const auto equality = [&](Term a, Term b) {
    const Term left = abstracted(a);
    return terms_.eq(left, abstracted(b));
  };
  Expansion expansion(terms_, width, {[&](Term term) { return value(term); }, equality});
  std::vector<Polynomial> zeros;
  const auto assume = [&](Term comparison, bool is_tie) {
    const auto [a, b, none] = terms_[comparison].args;
    const ir::Width common = std::max(width, terms_.width(a));
    const Term left = terms_.sext(a, common);
    zeros.push_back(expansion.difference(left, terms_.sext(b, common)));
    zeros.back().conditions.insert(is_tie ? equality(a, b) : abstracted(comparison));
  };
  for (const Term equation : literals.equal) assume(equation, false);
  for (const Term tie : uses_ties ? literals.ties : std::vector<Term>{}) assume(tie, true);
  std::vector<std::pair<Term, Polynomial>> denied;
  for (const Term equation : literals.unequal) {
    const auto [a, b, none] = terms_[equation].args;
    if (terms_.width(a) == width) denied.emplace_back(equation, expansion.difference(a, b));
  }
  std::ranges::move(expansion.division_laws(), std::back_inserter(zeros));
  Ideal ideal(width, std::move(zeros));
  for (auto& [equation, difference] : denied) {
    if (should_stop_()) throw solvers::Stopped{};
    const auto conditions = ideal.why_zero(std::move(difference));
    if (!conditions) continue;
    Term clause = abstracted(equation);
    for (const Term condition : *conditions) clause = terms_.bit_or(clause, terms_.bit_not(condition));
    return clause;
  }
  return {};
}

Term AlgebraicSolver::lemma(const Literals& literals) {
  std::set<ir::Width, std::greater<>> widths;
  for (const Term equation : literals.unequal) widths.insert(terms_.width(terms_[equation].args[0]));
  // Most ties are by chance, and a lemma that rests on one rules out little.
  for (const bool uses_ties : {false, true}) {
    if (uses_ties && literals.ties.empty()) break;
    for (const ir::Width width : widths) {
      if (const Term clause = lemma(literals, width, uses_ties)) return clause;
    }
  }
  return {};
}

bool AlgebraicSolver::refutes(const std::vector<Term>& conditions) {
  if (std::ranges::count(conditions, ir::Terms::no) != 0) return true;
  std::vector<Term> query;
  std::ranges::transform(conditions, std::back_inserter(query), [&](Term term) { return abstracted(term); });
  for (unsigned lemmas = 0; lemmas < tuning.most_lemmas; ++lemmas) {
    const solvers::Answer answer = solver_->solve(query, tuning.conflicts);
    if (answer == solvers::Answer::unknown && should_stop_()) throw solvers::Stopped{};
    if (answer != solvers::Answer::satisfiable) return answer == solvers::Answer::unsatisfiable;
    evaluate_.clear();
    const Term clause = lemma(literals_behind(conditions));
    if (!clause) return false;
    solver_->add(clause);
  }
  return false;
}

}  // namespace brainscan::checkers
