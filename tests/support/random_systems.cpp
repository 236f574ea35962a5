#include "tests/support/random_systems.hpp"

#include <random>
#include <utility>

namespace brainscan::tests {
namespace {

using ir::LocationId;
using ir::Op;
using ir::Term;
using ir::Terms;
using ir::VariableId;
using ir::Word;

constexpr ir::Width width = 3;
constexpr ir::Sort array_sort{2, 1};

class Generator {
 public:
  explicit Generator(unsigned seed) : random_(seed) {}

  ir::System model(bool has_array) && {
    const VariableId input = add_word({}, 1);
    const VariableId free = add_word(below(3) == 0 ? Term{} : constant(), 2);
    add_word(below(3) == 0 ? terms_.zext(system_.term(below(2) == 0 ? free : input), width) : constant());
    add_word(constant());
    if (has_array) add_array(below(3) != 0);
    system_.add_location();
    if (below(2) == 0) system_.add_site(0, ir::no_id, rare_condition());
    for (int count = 0; count < 3; ++count) add_check(0, false);
    ir::Edge edge{.cost = system_.steps(1), .target = 0, .effect = {ir::Effect::Kind::havoc, {}, {input}}};
    for (VariableId id = free; id < system_.variables.size(); ++id) {
      if (below(8) != 0) {
        edge.assignments.push_back(assignment(id));
      } else if (id == free && below(2) == 0) {
        edge.effect.results.push_back(id);
      }
    }
    system_.add_edge(0, edge);
    return std::move(system_);
  }

  ir::System program() && {
    for (int count = 0; count < 3; ++count) add_word(constant());
    add_array(true);
    const VariableId flag = add_word(Terms::no, 1);
    const VariableId link = system_.add_variable({.sort = {width}, .initial = terms_.constant(0, width)});
    constexpr LocationId procedure = 6;
    for (LocationId at = 0; at < procedure + 2; ++at) system_.add_location();
    for (LocationId at = 0; at < procedure; ++at) {
      if (below(2) == 0) add_check(at, below(2) == 0);
      if (below(8) == 0) system_.add_site(at, ir::no_id, rare_condition());
      const LocationId next = at + 1 < procedure ? at + 1 : below(procedure);
      const Word shape = below(5);
      if (shape == 0) {
        system_.addresses[at] = next;
        system_.add_edge(at, {.assignments = {{link, terms_.constant(at, width)}},
                              .cost = system_.steps(1),
                              .target = procedure,
                              .transfer = ir::Transfer::call,
                              .resume = next});
      } else if (shape == 1) {
        system_.add_edge(at,
                         {.cost = system_.steps(1), .target = next, .effect = {ir::Effect::Kind::havoc, {}, {flag}}});
      } else {
        const Term guard = shape == 2 ? Terms::yes : condition();
        add_step(at, guard, next);
        add_step(at, terms_.bit_not(guard), below(procedure));
      }
    }
    add_check(procedure, true);
    add_step(procedure, Terms::yes, procedure + 1);
    system_.add_edge(procedure + 1,
                     {.computed_target = system_.term(link), .transfer = ir::Transfer::return_from_call});
    return std::move(system_);
  }

 private:
  unsigned below(std::size_t limit) { return static_cast<unsigned>(random_() % limit); }
  Term constant() { return terms_.constant(below(8), width); }

  VariableId add_word(Term initial, ir::Width bits = width) {
    words_.push_back(
        system_.add_variable({.sort = {bits}, .initial = initial ? terms_.resize(initial, bits) : initial}));
    return words_.back();
  }

  void add_array(bool is_filled) {
    const Term initial = terms_.fill(terms_.constant(below(4), array_sort.width), array_sort.index_width);
    array_ = system_.term(system_.add_variable({.sort = array_sort, .initial = is_filled ? initial : Term{}}));
  }

  Term word(int depth) {
    if (depth == 0) return below(3) == 0 ? constant() : terms_.zext(system_.term(words_[below(words_.size())]), width);
    const Term a = word(depth - 1);
    const Term b = word(0);
    if (array_ && below(5) == 0)
      return terms_.zext(terms_.read(array_, terms_.resize(a, array_sort.index_width)), width);
    if (below(4) == 0) return terms_.ite(condition(), a, b);
    return terms_.binary(std::array{Op::add, Op::add, Op::sub, Op::mul, Op::bit_and, Op::bit_xor}[below(6)], a, b);
  }

  Term condition() {
    const Term a = word(static_cast<int>(below(2)));
    const Term b = word(0);
    return terms_.binary(below(2) == 0 ? Op::eq : Op::ult, a, b);
  }

  Term rare_condition() {
    const Term first = condition();
    const Term value = word(1);
    return terms_.bit_and(first, terms_.eq(value, constant()));
  }

  ir::Assignment assignment(VariableId id) {
    const Term value = terms_.resize(word(2), system_.variables[id].sort.width);
    if (system_.term(id) != array_) return {id, value};
    return {id, terms_.write(array_, terms_.resize(word(1), array_sort.index_width), value)};
  }

  void add_check(LocationId at, bool ends_run) {
    system_.add_site(at, system_.add_check({.kind = ir::kinds::bad, .ends_run = ends_run}), rare_condition());
  }

  void add_step(LocationId from, Term guard, LocationId to) {
    system_.add_edge(from,
                     {.guard = guard, .assignments = {assignment(below(4))}, .cost = system_.steps(1), .target = to});
  }

  std::mt19937 random_;
  ir::System system_;
  Terms& terms_ = system_.terms;
  std::vector<VariableId> words_;
  Term array_;
};

/// Each variable is a number. That of an array holds all its elements side by side.
class Explorer {
 public:
  explicit Explorer(ir::System system) : system_(std::move(system)) {}

  std::set<ir::CheckId> run() {
    std::vector<VariableId> free;
    for (VariableId id = 0; id < system_.variables.size(); ++id) {
      if (!system_.variables[id].initial) free.push_back(id);
    }
    for (Values values : all_choices(Values(system_.variables.size()), free)) {
      for (VariableId id = 0; id < values.size(); ++id) {
        if (system_.variables[id].initial) values[id] = evaluate(system_.variables[id].initial, values);
      }
      reach(system_.entry, values);
    }
    while (!pending_.empty()) {
      const auto [location, values] = pending_.back();
      pending_.pop_back();
      visit(system_.locations[location], values);
    }
    return failing_;
  }

 private:
  using Values = std::vector<Word>;

  [[nodiscard]] Word evaluate(Term term, const Values& values) const {
    const ir::Node& node = system_.terms[term];
    if (!term || node.op == Op::constant) return node.value;
    if (node.op == Op::variable) return values[node.value];
    const Word a = evaluate(node.args[0], values);
    const Word b = evaluate(node.args[1], values);
    const Word c = evaluate(node.args[2], values);
    const ir::Width bits = node.sort.width;
    if (node.op == Op::fill) return a | a << bits;
    if (node.op == Op::read) return (a >> b * bits) & ir::all_ones(bits);
    if (node.op == Op::write) return (a & ~(ir::all_ones(bits) << b * bits)) | c << b * bits;
    return ir::apply(system_.terms.operation(term), a, b, c);
  }

  [[nodiscard]] std::vector<Values> all_choices(const Values& values, const std::vector<VariableId>& free) const {
    std::vector<Values> choices{values};
    for (const VariableId id : free) {
      const ir::Sort sort = system_.variables[id].sort;
      for (Values choice : std::exchange(choices, {})) {
        for (choice[id] = 0; choice[id] <= ir::all_ones(sort.width << sort.index_width); ++choice[id])
          choices.push_back(choice);
      }
    }
    return choices;
  }

  void reach(LocationId location, const Values& values) {
    if (seen_.emplace(location, values).second) pending_.emplace_back(location, values);
  }

  void visit(const ir::Location& location, const Values& values) {
    for (const ir::Site& site : location.sites) {
      if (evaluate(site.failure, values) == 0) continue;
      if (!site.is_assumption()) failing_.insert(site.check);
      if (site.is_assumption() || system_.checks[site.check].ends_run) return;
    }
    for (const ir::Edge& edge : location.edges) {
      if (evaluate(edge.guard, values) == 0) continue;
      Values next = values;
      for (const auto& [variable, value] : edge.assignments) next[variable] = evaluate(value, values);
      const LocationId target =
          edge.computed_target ? system_.addresses.at(evaluate(edge.computed_target, values)) : edge.target;
      for (const Values& choice : all_choices(next, edge.effect.results)) reach(target, choice);
    }
  }

  ir::System system_;
  std::set<std::pair<LocationId, Values>> seen_;
  std::vector<std::pair<LocationId, Values>> pending_;
  std::set<ir::CheckId> failing_;
};

}  // namespace

ir::System random_model(unsigned seed, bool has_array) { return Generator(seed).model(has_array); }
ir::System random_program(unsigned seed) { return Generator(seed).program(); }
std::set<ir::CheckId> failing_checks(ir::System system) { return Explorer(std::move(system)).run(); }

}  // namespace brainscan::tests
