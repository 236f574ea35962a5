#include "frontends/cstar/lowering/statements.hpp"

#include <utility>

#include "frontends/cstar/lowering/calls.hpp"
#include "frontends/cstar/lowering/expressions.hpp"
#include "frontends/cstar/syntax/errors.hpp"

namespace brainscan::frontends::cstar {
namespace {

using ir::LocationId;
using ir::Term;
using Kind = Instruction::Kind;

/// Labels are locations that only lead on. They are removed when the program is complete.
class Statements {
 public:
  Statements(Unit& unit, ir::ProcedureId id)
      : unit_(unit), procedure_(*unit.procedures.definitions()[id]), out_(unit, id), expressions_(out_) {}

  Body lower() && {
    add_parameters();
    for (const Instruction& instruction : procedure_.body) {
      if (instruction.kind < Kind::begin_step) {
        expressions_.lower(instruction);
      } else {
        lower(instruction);
      }
    }
    unit_.system.locations[out_.here()].position = procedure_.end;
    leave_procedure(unit_.constant(0), procedure_.end, {});
    return std::move(out_).finish();
  }

 private:
  /// An `if` with its `else if`s, or a loop.
  struct Construct {
    LocationId end = ir::no_id;
    LocationId otherwise = ir::no_id;  ///< Where the last condition leads if it is false, until that is entered.
    // For a loop.
    LocationId head = ir::no_id;
    LocationId body = ir::no_id;
    LocationId next_round = ir::no_id;
    LocationId way_back = ir::no_id;
    std::size_t outer_arrays = 0;
  };

  void lower(const Instruction& instruction) {
    switch (instruction.kind) {
      case Kind::begin_step: return out_.begin_step(instruction.position);
      case Kind::assign: return assign(instruction);
      case Kind::store: return store(instruction.position);
      case Kind::discard: out_.pop(); return out_.advance({.cost = out_.one_step()});
      case Kind::return_value: return return_with(out_.pop(), instruction.position);
      case Kind::return_nothing: return return_with({{unit_.constant(0)}, void_type}, instruction.position);
      case Kind::test: return test();
      case Kind::declare: return declare(instruction);
      case Kind::open_scope: return open_scope();
      case Kind::close_scope: return close_scope();
      case Kind::begin_if: return constructs_.push_back({.end = out_.new_location()});
      case Kind::otherwise:
        return jump_and_enter(constructs_.back().end, std::exchange(constructs_.back().otherwise, ir::no_id));
      case Kind::end_if: return end_if();
      case Kind::begin_loop: return begin_loop();
      case Kind::loop_body:
        constructs_.back().way_back = out_.here();
        return jump_and_enter(constructs_.back().head, constructs_.back().body);
      case Kind::end_loop: return end_loop();
      default: return leave_round(instruction);
    }
  }

  void add_parameters() {
    for (const Declaration& parameter : procedure_.parameters) {
      const ir::VariableId variable = out_.add_local(parameter.name.empty() ? "unnamed" : parameter.name, false);
      out_.body.parameters.push_back(variable);
      if (parameter.name.empty()) continue;
      out_.declare(parameter.name, {parameter.type, parameter.position, variable, {unit_.system.term(variable)}});
    }
    if (procedure_.is_variadic) out_.body.parameters.push_back(out_.add_local("extra_arguments", true));
    out_.body.return_address = out_.add_local("return_address", true);
  }

  void declare(const Instruction& local) {
    const ir::VariableId variable = out_.add_local(local.name, false);
    const Term term = unit_.system.term(variable);
    if (local.type.is_array()) {
      const ir::Word bytes = unit_.program.types.size_of(local.type);
      out_.declare(local.name, {local.type, local.position, ir::no_id, {.base = term, .block_size = bytes}});
      ir::Edge edge;
      const Term start = unit_.memory.allocate_local_array(bytes, edge.assignments);
      edge.assignments.push_back({variable, start});
      arrays_.push_back(term);
      return out_.advance(std::move(edge));
    }
    out_.declare(local.name, {local.type, local.position, variable, {term}});
    if (out_.here() != after_declarations_) {
      declarations_ = out_.here();
      out_.advance({});
      after_declarations_ = out_.here();
    }
    out_.body.declarations.emplace_back(variable, declarations_);
  }

  void open_scope() {
    out_.open_scope();
    arrays_outside_scopes_.push_back(arrays_.size());
  }

  void close_scope() {
    const std::size_t outer_arrays = arrays_outside_scopes_.back();
    if (arrays_.size() > outer_arrays) out_.advance(releasing_arrays_from(outer_arrays));
    arrays_.resize(outer_arrays);
    arrays_outside_scopes_.pop_back();
    out_.close_scope();
  }

  /// A pointer that outlives its local array then points into an empty block.
  ir::Edge releasing_arrays_from(std::size_t first) {
    ir::Edge edge;
    unit_.memory.release(std::span(arrays_).subspan(first), edge.assignments);
    return edge;
  }

  void assign(const Instruction& target) {
    const Symbol symbol = out_.find(target.name, target.position);
    if (symbol.variable == ir::no_id) {
      throw SourceError(target.position, "the array " + quoted(target.name) + " cannot be assigned");
    }
    const Value value = out_.pop();
    unit_.warnings.expect(symbol.type, value.type, target.position);
    out_.advance({.assignments = {{symbol.variable, out_.kept_word(value)}}, .cost = out_.one_step()});
  }

  void store(ir::Position position) {
    const Value value = out_.pop();
    const Value address = out_.pop();
    const Type type = expressions_.pointee(address, position);
    if (type.is_array()) throw SourceError(position, "an array cannot be assigned");
    unit_.warnings.expect(type, value.type, position);
    out_.check_access(address, position);
    ir::Edge edge{.cost = out_.one_step()};
    unit_.memory.store(address, out_.kept_word(value), edge.assignments);
    out_.advance(std::move(edge));
  }

  void return_with(const Value& value, ir::Position position) {
    unit_.warnings.expect(procedure_.type, value.type, position);
    leave_procedure(procedure_.type.is_void() ? unit_.constant(0) : out_.kept_word(value), position, out_.one_step());
    out_.enter(out_.new_location());
  }

  void leave_procedure(Term result, ir::Position position, Term cost) {
    const Term return_address = unit_.system.term(out_.body.return_address);
    Term ends_program = ir::Terms::no;
    if (out_.procedure() == unit_.procedures.main()) {
      ends_program = unit_.is_main_called ? out_.terms.eq(return_address, 0) : ir::Terms::yes;
      ir::Edge exit = exit_edge(out_, result, position, ends_program);
      exit.cost = cost;
      out_.add_edge(std::move(exit));
    }
    if (ends_program == ir::Terms::yes) return;
    ir::Edge edge = releasing_arrays_from(0);
    edge.guard = out_.terms.bit_not(ends_program);
    if (!procedure_.type.is_void()) edge.assignments.push_back({unit_.result, result});
    edge.cost = cost;
    edge.computed_target = return_address;
    edge.transfer = ir::Transfer::return_from_call;
    out_.add_edge(std::move(edge));
  }

  void test() {
    const Term holds = out_.truth(out_.pop());
    Construct& construct = constructs_.back();
    const bool is_loop = construct.head != ir::no_id;
    const LocationId then = is_loop ? construct.body : out_.new_location();
    if (!is_loop) construct.otherwise = out_.new_location();
    out_.add_edge({.guard = holds, .cost = out_.one_step(), .target = then});
    out_.add_edge({.guard = out_.terms.bit_not(holds),
                   .cost = out_.one_step(),
                   .target = is_loop ? construct.end : construct.otherwise});
    out_.enter(is_loop ? construct.next_round : then);
  }

  void jump_and_enter(LocationId target, LocationId entered) {
    out_.add_edge({.target = target});
    out_.enter(entered);
  }

  void end_if() {
    const Construct construct = constructs_.back();
    constructs_.pop_back();
    if (construct.otherwise != ir::no_id) jump_and_enter(construct.end, construct.otherwise);
    jump_and_enter(construct.end, construct.end);
  }

  void begin_loop() {
    out_.advance({});
    loops_.push_back(constructs_.size());
    constructs_.push_back({.end = out_.new_location(),
                           .head = out_.here(),
                           .body = out_.new_location(),
                           .next_round = out_.new_location(),
                           .outer_arrays = arrays_.size()});
  }

  void end_loop() {
    const Construct& loop = constructs_.back();
    jump_and_enter(loop.next_round, loop.end);
    out_.body.loops.push_back(
        {loop.head, loop.body, static_cast<LocationId>(unit_.system.locations.size()), loop.way_back});
    constructs_.pop_back();
    loops_.pop_back();
  }

  /// `break` or `continue`, which take no step.
  void leave_round(const Instruction& jump) {
    if (loops_.empty()) throw SourceError(jump.position, quoted(jump.name) + " is outside a loop");
    const Construct& loop = constructs_[loops_.back()];
    ir::Edge edge = releasing_arrays_from(loop.outer_arrays);
    edge.target = jump.kind == Kind::break_loop ? loop.end : loop.next_round;
    out_.leave(std::move(edge));
  }

  Unit& unit_;
  const Procedure& procedure_;
  Emitter out_;
  Expressions expressions_;
  std::vector<Construct> constructs_;
  std::vector<std::size_t> loops_;  ///< Indexes into `constructs_`.
  std::vector<Term> arrays_;        ///< The local arrays in scope.
  std::vector<std::size_t> arrays_outside_scopes_;
  /// Adjacent declarations share one edge, which leads from the first of these to the second.
  LocationId declarations_ = ir::no_id;
  LocationId after_declarations_ = ir::no_id;
};

}  // namespace

Body lower_procedure(Unit& unit, ir::ProcedureId procedure) { return Statements(unit, procedure).lower(); }

}  // namespace brainscan::frontends::cstar
