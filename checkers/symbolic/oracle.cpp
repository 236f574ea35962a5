#include "checkers/symbolic/oracle.hpp"

#include <algorithm>

namespace brainscan::checkers {

using ir::Term;
using solvers::Answer;

namespace {

constexpr std::size_t most_samples = 5;
constexpr std::size_t most_conjuncts = 2000;

}  // namespace

Oracle::Oracle(const ir::System& system, const Options& options, const std::function<bool()>& should_stop)
    : domain(terms, options.use_concreteness), leaves(system, terms), tables(terms, leaves) {
  for (Desk& desk : desks_) desk.solver = solvers::make_solver(options.solver, terms, should_stop);
  for (const Sample::Rest rest : {Sample::Rest::nothing, Sample::Rest::repeat, Sample::Rest::random}) {
    samples_.push_back(std::make_shared<Sample>(terms, leaves, rest));
  }
}

Oracle::Reply Oracle::ask_quickly(Term condition) {
  if (condition == ir::Terms::no) ++by_simplifier_;
  if (is_known_to_be_refuted(condition)) return {Answer::unsatisfiable};
  if (tables.atom_of(condition) && tables.lanes_where(condition).none()) {
    ++by_tables_;
    return refuted(condition);
  }
  const auto fitting =
      std::ranges::find_if(samples_, [&](const auto& sample) { return sample->try_evaluate(condition) == 1; });
  if (fitting == samples_.end()) return tables.atom_of(condition) ? follow_conjuncts(condition) : Reply{};
  ++by_samples_;
  std::rotate(samples_.begin(), fitting, fitting + 1);
  return {Answer::satisfiable, samples_.front()};
}

Oracle::Reply Oracle::ask_without_solver(Term condition) {
  const Reply reply = ask_quickly(condition);
  return reply.answer == Answer::unknown ? follow_conjuncts(condition) : reply;
}

Oracle::Reply Oracle::ask(Term condition, std::optional<std::uint64_t> effort, Topic topic) {
  const Reply reply = ask_without_solver(condition);
  return reply.answer == Answer::unknown ? ask_solver({&condition, 1}, effort, topic) : reply;
}

/// The conjuncts that hang on one byte each narrow that byte down. That may refute the whole, or suggest an input.
Oracle::Reply Oracle::follow_conjuncts(Term condition) {
  std::map<Term, Tables::Lanes> allowed;
  std::vector<Term> work{condition};
  for (std::size_t seen = 0; !work.empty() && seen < most_conjuncts; ++seen) {
    const Term part = work.back();
    work.pop_back();
    if (const Term atom = tables.atom_of(part)) {
      Tables::Lanes& lanes = allowed.try_emplace(atom, ~Tables::Lanes{}).first->second;
      if ((lanes &= tables.lanes_where(part)).any()) continue;
      ++by_tables_;
      return refuted(condition);
    }
    if (terms[part].op == ir::Op::bit_and) work.insert(work.end(), {terms[part].args[0], terms[part].args[1]});
  }
  if (allowed.empty()) return {};
  auto sample = std::make_shared<Sample>(terms, leaves, Sample::Rest::repeat);
  for (const auto& [atom, lanes] : allowed) tables.choose(*sample, atom, lanes);
  if (sample->try_evaluate(condition) != 1) return {};
  ++by_tables_;
  return found(std::move(sample));
}

Oracle::Reply Oracle::ask_solver(std::span<const Term> conditions, std::optional<std::uint64_t> effort, Topic topic) {
  auto& [solver, facts_given] = desks_[static_cast<std::size_t>(topic)];
  const auto start = std::chrono::steady_clock::now();
  for (; facts_given < leaves.facts().size(); ++facts_given) solver->add(leaves.facts()[facts_given]);
  Term any = ir::Terms::no;
  for (const Term condition : conditions) any = terms.bit_or(any, condition);
  const Answer answer = solver->solve({&any, 1}, effort);
  solver_time_ += std::chrono::steady_clock::now() - start;
  ++by_solver_;
  if (answer == Answer::unknown) return {};
  if (answer == Answer::unsatisfiable) {
    for (const Term condition : conditions) refuted(condition);
    // Later queries are mostly about runs that got past these.
    solver->add(terms.bit_not(any));
    return {answer};
  }
  auto sample = std::make_shared<Sample>(terms, leaves, Sample::Rest::repeat);
  for (const Leaves::Leaf& leaf : leaves.all()) sample->give(leaf.term, solver->value(leaf.term));
  if (sample->evaluate(any) != 1)
    throw InternalError("the values from " + std::string{solver->name()} + " do not satisfy its query");
  return found(std::move(sample));
}

Oracle::Reply Oracle::found(std::shared_ptr<Sample> sample) {
  if (samples_.size() == most_samples) samples_.pop_back();
  samples_.insert(samples_.begin(), sample);
  return {Answer::satisfiable, std::move(sample)};
}

Oracle::Reply Oracle::refuted(Term condition) {
  refuted_.insert(condition);
  return {Answer::unsatisfiable};
}

solvers::Size Oracle::size() const {
  const solvers::Size a = desks_[0].solver->size();
  const solvers::Size b = desks_[1].solver->size();
  return {a.gates + b.gates, a.variables + b.variables, a.clauses + b.clauses};
}

Growth Oracle::growth(ir::Step bound) const { return {bound, terms.size(), size().clauses, solver_time_.count()}; }

void Oracle::post_statistics(Board& board) const {
  const solvers::Size size = this->size();
  board.count("terms", terms.size() - ir::Terms{}.size());
  board.count("queries answered by the simplifier", by_simplifier_);
  board.count("queries answered by tables", by_tables_);
  board.count("queries answered by earlier inputs", by_samples_);
  board.count("queries answered by the solver", by_solver_);
  board.count("gates", size.gates);
  board.count("variables", size.variables);
  board.count("clauses", size.clauses);
  board.count("solver microseconds", static_cast<std::uint64_t>(solver_time_ / std::chrono::microseconds{1}));
}

}  // namespace brainscan::checkers
