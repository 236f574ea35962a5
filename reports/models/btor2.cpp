#include "reports/models/btor2.hpp"

#include <algorithm>
#include <stdexcept>

#include "ir/walk.hpp"
#include "reports/escape.hpp"
#include "reports/format.hpp"
#include "reports/models/btor2_machine.hpp"
#include "reports/places.hpp"

namespace brainscan::reports {
namespace {

using ir::Op;
using ir::Term;
using ir::VariableId;

/// Writes the lines of a system for which `is_machine` holds.
class Printer {
 public:
  Printer(const ir::System& machine, const Places& places, std::string& out)
      : machine_(machine),
        terms_(machine.terms),
        places_(places),
        out_(out),
        transition_(machine.locations[0].edges[0]),
        lines_(terms_.size()) {}

  void print() {
    std::vector<Term> next(machine_.variables.size());
    std::vector<Term> initial_values;
    for (VariableId id = 0; id < next.size(); ++id) {
      next[id] = machine_.term(id);
      if (machine_.variables[id].initial) initial_values.push_back(machine_.variables[id].initial);
    }
    for (const auto& [variable, value] : transition_.assignments) next[variable] = value;
    for (const VariableId variable : transition_.effect.results) next[variable] = {};
    // An input cannot be part of an initial value, and a state without `init` and `next` means the same.
    is_input_.resize(next.size());
    for (VariableId id = 0; id < next.size(); ++id) is_input_[id] = !next[id] && !machine_.variables[id].initial;
    for (const Term leaf : ir::leaves(terms_, initial_values)) is_input_[terms_[leaf].value] = false;

    for (const ir::Variable& variable : machine_.variables) print_cone(variable.term);
    is_initial_ = false;
    for (VariableId id = 0; id < next.size(); ++id) {
      if (next[id]) print_update("next", machine_.variables[id].sort, line_of(machine_.term(id)), print_cone(next[id]));
    }
    print_properties();
  }

 private:
  using Line = std::size_t;

  [[nodiscard]] Line line_of(Term term) const { return lines_[term.id]; }

  Line add_line(const std::string& text) {
    put(out_, "{} {}\n", ++last_line_, text);
    return last_line_;
  }

  Line sort_line(ir::Sort sort) {
    Line& line = sorts_[{sort.width, sort.index_width}];
    if (line != 0) return line;
    if (!sort.is_array()) return line = add_line(formatted("sort bitvec {}", sort.width));
    const Line index = sort_line({sort.index_width});
    return line = add_line(formatted("sort array {} {}", index, sort_line({sort.width})));
  }

  /// One word that is no comment, and that no other line has.
  std::string symbol(std::string_view name) {
    std::string word = printable(name);
    std::ranges::replace_if(
        word, [](char character) { return character == ' ' || character == ';'; }, '_');
    for (std::string unique = word;; unique = formatted("{}.{}", word, ++symbols_[word])) {
      if (symbols_.try_emplace(unique, 1).second) return unique;
    }
  }

  void print_update(std::string_view keyword, ir::Sort sort, Line state, Line value) {
    add_line(formatted("{} {} {} {}", keyword, sort_line(sort), state, value));
  }

  /// What a state's `init` refers to, which has to come before the state.
  [[nodiscard]] Term initial_operand(const ir::Node& variable) const {
    const Term initial = machine_.variables[variable.value].initial;
    return initial && terms_[initial].op == Op::fill ? terms_[initial].args[0] : initial;
  }

  Line print_cone(Term root) {
    for (std::vector<Term> stack{root}; !stack.empty();) {
      const Term term = stack.back();
      const ir::Node& node = terms_[term];
      const std::size_t height = stack.size();
      for (const Term operand : node.op == Op::variable ? std::array<Term, 3>{initial_operand(node)} : node.args) {
        if (operand && line_of(operand) == 0) stack.push_back(operand);
      }
      if (stack.size() > height) continue;
      if (line_of(term) == 0) lines_[term.id] = print_node(term);
      stack.pop_back();
    }
    return line_of(root);
  }

  Line print_node(Term term) {
    const ir::Node& node = terms_[term];
    if (node.op == Op::variable) return print_variable(node);
    if (node.op == Op::fill) return print_fill(node);
    const Line sort = sort_line(node.sort);
    if (node.op == Op::constant) {
      return add_line(node.sort.is_word() ? formatted("constd {} {}", sort, node.value)
                                          : formatted("const {} {}", sort, terms_.bits(term)));
    }
    std::string text = formatted("{} {}", name(node.op), sort);
    for (const Term operand : node.operands()) put(text, " {}", line_of(operand));
    if (node.op == Op::slice) put(text, " {} {}", node.value + node.sort.width - 1, node.value);
    if (node.op == Op::zext || node.op == Op::sext) put(text, " {}", node.sort.width - terms_.width(node.args[0]));
    return add_line(text);
  }

  Line print_variable(const ir::Node& node) {
    const ir::Variable& variable = machine_.variables[node.value];
    const std::string owner = variable.procedure == ir::no_id ? "" : machine_.procedures[variable.procedure].name + ".";
    const Line line = add_line(formatted("{} {} {}", is_input_[node.value] ? "input" : "state", sort_line(node.sort),
                                         symbol(owner + variable.name)));
    if (variable.initial) print_update("init", node.sort, line, line_of(initial_operand(node)));
    return line;
  }

  /// BTOR2 fills an array only in an `init`, so this is a state that never changes.
  Line print_fill(const ir::Node& node) {
    if (!is_initial_ && !terms_.is_constant(node.args[0])) {
      throw std::invalid_argument("BTOR2 cannot fill an array with a value that changes");
    }
    const Line line = add_line(formatted("state {} {}", sort_line(node.sort), symbol("filled_array")));
    print_update("init", node.sort, line, line_of(node.args[0]));
    print_update("next", node.sort, line, line);
    return line;
  }

  void print_properties() {
    const Line truth = sort_line({1});
    std::vector<Line> failures(machine_.checks.size());
    for (const ir::Site& site : machine_.locations[0].sites) {
      const Line failure = print_cone(site.failure);
      if (site.is_assumption()) {
        add_line(formatted("constraint {}", add_line(formatted("not {} {}", truth, failure))));
      } else {
        Line& all = failures[site.check];
        all = all == 0 ? failure : add_line(formatted("or {} {} {}", truth, all, failure));
      }
    }
    for (ir::CheckId id = 0; id < failures.size(); ++id) {
      const ir::Check& check = machine_.checks[id];
      const bool has_own_name = check.kind == ir::kinds::bad && !check.name.empty();
      const std::string name =
          has_own_name ? check.name : formatted("{}@{}", check.kind, places_.brief(check.position));
      add_line(formatted("bad {} {}", failures[id] != 0 ? failures[id] : print_cone(ir::Terms::no), symbol(name)));
    }
  }

  const ir::System& machine_;
  const ir::Terms& terms_;
  const Places& places_;
  std::string& out_;
  const ir::Edge& transition_;
  std::vector<Line> lines_;  ///< For each term, or 0.
  std::vector<bool> is_input_;
  std::map<std::pair<ir::Width, ir::Width>, Line> sorts_;
  std::map<std::string, std::size_t> symbols_;  ///< With the last number that was appended.
  Line last_line_ = 0;
  bool is_initial_ = true;
};

/// The terms take for granted that no variable exceeds its `greatest`. Gives the steps that this takes at the least,
/// for the variable that can be there first among those that count upwards.
std::optional<std::pair<ir::Step, VariableId>> earliest_overrun(const ir::System& system) {
  std::vector<ir::Word> free_growth(system.variables.size());
  std::vector<ir::Word> step_growth(system.variables.size());
  for (const ir::Location& location : system.locations) {
    for (const ir::Edge& edge : location.edges) {
      for (const auto& [variable, value] : edge.assignments) {
        const auto [base, offset] = system.terms.displaced(value);
        if (base != system.term(variable) || offset >= ir::Word{1} << 32U) continue;
        // A transition takes each edge that is free at most once, and one other.
        if (system.terms.word(edge.cost) != ir::Word{1}) free_growth[variable] += offset;
        step_growth[variable] = std::max(step_growth[variable], offset);
      }
    }
  }
  std::optional<std::pair<ir::Step, VariableId>> earliest;
  for (VariableId id = 0; id < system.variables.size(); ++id) {
    const ir::Variable& variable = system.variables[id];
    if (variable.greatest >= ir::all_ones(variable.sort.width) || step_growth[id] == 0) continue;
    const ir::Word room = variable.greatest - system.terms.word(variable.initial).value_or(0);
    const std::pair overrun{room / (free_growth[id] + step_growth[id]), id};
    if (!earliest || overrun < *earliest) earliest = overrun;
  }
  return earliest;
}

void describe(std::string& out, const ir::System& system, const Schedule& schedule, const Places& places) {
  out += "; One transition is one step of the program, and each bad line is one check.\n";
  for (const std::string& assumption : system.origin->assumptions) put(out, "; Assumed: {}.\n", printable(assumption));
  const auto overrun = earliest_overrun(system);
  if (overrun) {
    const ir::Variable& variable = system.variables[overrun->second];
    put(out, "; {} is bounded by {}, which keeps the model exact before step {}.\n", printable(variable.name),
        variable.greatest, overrun->first);
  }
  if (schedule.earliest_cut) {
    put(out,
        "; Some loop takes no step, as a long read does. Each round of it is a transition of its own, so the same bad\n"
        "; states are reached, but their steps are only sure to be exact before step {}.\n",
        *schedule.earliest_cut);
  }
  if (!overrun && !schedule.earliest_cut) out += "; The model is exact at every step.\n";
  out += ";\n; location 0: the run has ended\n";
  const auto place = [&](std::size_t index) { return places.brief(system.locations[schedule.starts[index]].position); };
  for (const auto [first, length] : schedule.stretches) {
    if (!system.locations[schedule.starts[first]].position) continue;
    if (length == 1) {
      put(out, "; location {}: {}\n", first + 1, place(first));
    } else {
      put(out, "; locations {} to {}: {} to {}\n", first + 1, first + length, place(first), place(first + length - 1));
    }
  }
}

}  // namespace

std::string to_btor2(const ir::System& system) {
  const Places places(*system.origin);
  std::string out = formatted("; {}, as a model written by brainscan\n", places.full({}));
  if (is_machine(system)) {
    Printer(system, places, out).print();
  } else {
    const Schedule schedule(system);
    describe(out, system, schedule, places);
    Printer(to_machine(system, schedule), places, out).print();
  }
  return out;
}

}  // namespace brainscan::reports
