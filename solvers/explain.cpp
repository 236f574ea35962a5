#include "solvers/explain.hpp"

#include <fmt/format.h>

#include <map>

#include "solvers/gates/blaster.hpp"
#include "solvers/gates/sat.hpp"

namespace brainscan::solvers {
namespace {

using Names = std::map<std::uint32_t, std::string>;

std::string spell(const Names& names, Wire wire) {
  if (wire.is_constant()) return wire == high ? "true" : "false";
  return (wire.is_negated() ? "not " : "") + names.at(wire.gate());
}

std::string spell(const Names& names, const Gate& gate) {
  const std::string a = spell(names, gate.in[0]);
  const std::string b = spell(names, gate.in[1]);
  const std::string c = spell(names, gate.in[2]);
  switch (gate.kind) {
    case Gate::Kind::conjunction: return b + " and " + a;
    case Gate::Kind::parity: return (gate.in[2] == low ? "" : c + " xor ") + b + " xor " + a;
    case Gate::Kind::choice: return fmt::format("if {} then {} else {}", a, b, c);
    default: return fmt::format("majority({}, {}, {})", c, b, a);
  }
}

std::vector<std::string> spell_clauses(Circuit& circuit, const Names& names, Wire goal) {
  std::vector<std::vector<int>> clauses;
  Encoder encoder(circuit, [&](std::span<const int> clause) { clauses.emplace_back(clause.begin(), clause.end()); });
  // Asked for one by one, no gate is merged into another, so the clauses follow the gates line by line.
  std::map<int, std::string> spellings;
  for (const std::uint32_t gate : circuit.cone({&goal, 1})) {
    for (const Wire wire : {Wire::of_gate(gate), ~Wire::of_gate(gate)})
      spellings[encoder.literal(wire)] = spell(names, wire);
  }
  encoder.require_any({&goal, 1});
  std::vector<std::string> lines;
  for (const std::vector<int>& clause : clauses) {
    std::string line;
    for (const int literal : clause) line += (line.empty() ? "" : " or ") + spellings.at(literal);
    lines.push_back(clause.empty() ? "false" : line);
  }
  return lines;
}

}  // namespace

Explanation explain(const ir::Terms& terms, ir::Term formula,
                    std::span<const std::pair<ir::Term, std::string>> variables) {
  Circuit circuit;
  Blaster blaster(terms, circuit);
  Sat sat(circuit, {});
  Names names;
  for (const auto& [variable, name] : variables) {
    const Bus bus = blaster.bus(variable);
    std::size_t bit = 0;
    for (const std::uint32_t gate : circuit.cone(bus)) {
      sat.keep(Wire::of_gate(gate));
      if (circuit[gate].kind == Gate::Kind::input) names[gate] = name + std::to_string(bit++);
    }
  }
  const Wire goal = blaster.wire(formula);
  const std::vector<std::uint32_t> cone = circuit.cone({&goal, 1});

  Explanation explanation;
  for (const std::uint32_t gate : cone) {
    sat.keep(Wire::of_gate(gate));
    if (circuit[gate].kind == Gate::Kind::input) continue;
    names[gate] = fmt::format("g{}", explanation.gates.size() + 1);
    explanation.gates.push_back(names[gate] + " = " + spell(names, circuit[gate]));
  }
  explanation.clauses = spell_clauses(circuit, names, goal);
  explanation.is_satisfiable = sat.solve({&goal, 1}) == Answer::satisfiable;
  if (!explanation.is_satisfiable) return explanation;

  for (const std::uint32_t gate : cone) {
    explanation.assignment.push_back(fmt::format("{} = {:d}", names[gate], sat.value(Wire::of_gate(gate))));
  }
  for (const auto& [variable, name] : variables) {
    ir::Word word = 0;
    const Bus bus = blaster.bus(variable);
    for (std::size_t bit = 0; bit < bus.size(); ++bit) word |= static_cast<ir::Word>(sat.value(bus[bit])) << bit;
    explanation.values.push_back(fmt::format("{} = {}", name, word));
  }
  return explanation;
}

}  // namespace brainscan::solvers
