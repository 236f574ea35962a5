#include "solvers/gates/sat.hpp"

#include <algorithm>
#include <cadical.hpp>
#include <climits>

namespace brainscan::solvers {

namespace {

constexpr std::array<std::pair<const char*, int>, 11> options{{
    {"quiet", 1},
    // Profiling reads the process's clock, a system call, several times in each query.
    {"profile", 0},
    // With this, CaDiCaL 2.2 and later add variables of their own, whose numbers the encoder would use again.
    {"factor", 0},
    // Zeros make for short inputs and quiet circuits.
    {"phase", 0},
    // On circuits, these cost more than they save.
    {"lucky", 0},
    {"walk", 0},
    {"chrono", 0},
    {"shrink", 0},
    // Most queries end within some thousand conflicts, too soon for inprocessing to pay.
    {"elimint", 10'000},
    {"probeint", 10'000},
    {"subsumeint", 20'000},
}};

}  // namespace

struct Sat::Engine : CaDiCaL::Terminator {
  Engine(std::function<bool()> stop, Workload workload) : should_stop(std::move(stop)) {
    for (const auto& [option, value] : options) solver.set(option, value);
    if (workload == Workload::many_easy_queries) solver.set("inprocessing", 0);
    if (should_stop) solver.connect_terminator(this);
  }

  bool terminate() override { return should_stop(); }

  void add(std::span<const int> clause) {
    for (const int literal : clause) solver.add(literal);
    solver.add(0);
  }

  std::function<bool()> should_stop;
  CaDiCaL::Solver solver;
};

Sat::Sat(Circuit& circuit, std::function<bool()> should_stop, Workload workload)
    : engine_(std::make_unique<Engine>(std::move(should_stop), workload)),
      encoder_(circuit, [engine = engine_.get()](std::span<const int> clause) { engine->add(clause); }) {}

Sat::~Sat() = default;

void Sat::keep(Wire wire) { engine_->solver.freeze(encoder_.literal(wire)); }

Answer Sat::solve(std::span<const Wire> assumptions, std::optional<std::uint64_t> conflicts,
                  std::span<const Wire> alternatives) {
  // Encode first: a stop must not leave half of the assumptions behind for the next query.
  for (const Wire wire : assumptions) encoder_.literal(wire);
  for (const Wire wire : alternatives) encoder_.literal(wire);
  CaDiCaL::Solver& solver = engine_->solver;
  for (const Wire wire : assumptions) solver.assume(encoder_.known_literal(wire));
  for (const Wire wire : alternatives) solver.constrain(encoder_.known_literal(wire));
  if (!alternatives.empty()) solver.constrain(0);
  if (conflicts) solver.limit("conflicts", static_cast<int>(std::clamp<std::uint64_t>(*conflicts, 1, INT_MAX)));
  switch (solver.solve()) {
    case 10: return Answer::satisfiable;
    case 20: return Answer::unsatisfiable;
    default: return Answer::unknown;
  }
}

bool Sat::value(Wire wire) const {
  const int variable = encoder_.known_literal(wire.plain());
  return (variable != 0 && engine_->solver.val(variable) > 0) != wire.is_negated();
}

bool Sat::was_needed(Wire assumption) const { return engine_->solver.failed(encoder_.known_literal(assumption)); }

}  // namespace brainscan::solvers
