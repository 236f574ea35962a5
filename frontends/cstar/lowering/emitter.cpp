#include "frontends/cstar/lowering/emitter.hpp"

#include <algorithm>

#include "frontends/cstar/syntax/errors.hpp"

namespace brainscan::frontends::cstar {
namespace {

using ir::Term;

/// The analyses of a procedure take time in proportion to its locals times its length.
constexpr std::size_t most_locals = 5000;

/// A failure that an earlier site of the location has ruled out cannot happen, as in `*p = *p + 1`. Looking back only
/// a little keeps a huge expression linear.
bool is_ruled_out(const ir::Location& location, Term failure) {
  const std::size_t recent = std::min<std::size_t>(location.sites.size(), 16);
  return std::ranges::any_of(std::span(location.sites).last(recent),
                             [&](const ir::Site& site) { return site.failure == failure; });
}

}  // namespace

Emitter::Emitter(Unit& owner, ir::ProcedureId procedure)
    : unit(owner), terms(owner.system.terms), procedure_(procedure), one_step_(owner.system.steps(1)) {
  if (procedure != ir::no_id) statement_ = unit.procedures.definitions()[procedure]->position;
  body.begin = here_ = new_location();
}

Value Emitter::pop() {
  const Value top = stack.back();
  stack.pop_back();
  return top;
}

Term Emitter::kept_word(const Value& value) {
  const Term kept = word(value);
  if (value.offset) unit.moves.try_emplace({here_, kept}, value);
  return kept;
}

Term Emitter::truth(const Value& value) {
  const Term term = word(value);
  const ir::Node& node = terms[term];
  return node.op == ir::Op::zext && terms.width(node.args[0]) == 1 ? node.args[0] : terms.ne(term, 0);
}

ir::LocationId Emitter::new_location() { return unit.system.add_location({.position = statement_}); }

void Emitter::advance(ir::Edge edge) {
  const ir::LocationId next = edge.target = new_location();
  add_edge(std::move(edge));
  enter(next);
}

void Emitter::leave(ir::Edge edge) {
  add_edge(std::move(edge));
  enter(new_location());
}

void Emitter::begin_step(ir::Position position) {
  statement_ = position;
  used_temporaries_ = 0;
  unit.system.locations[here_].position = position;
  unit.system.locations[here_].is_shown = true;
}

void Emitter::check(std::string_view kind, ir::Position position, std::initializer_list<Term> failures) {
  ir::CheckId id = ir::no_id;
  for (const Term unguarded : failures) {
    const Term failure = terms.bit_and(guard, unguarded);
    if (failure == ir::Terms::no || is_ruled_out(unit.system.locations[here_], failure)) continue;
    if (id == ir::no_id) id = unit.system.add_check({.kind = kind, .position = position});
    unit.system.add_site(here_, id, failure);
  }
}

Term Emitter::is_outside(const Address& address, Term length) {
  body.accesses.push_back({here_, guard, address, length});
  return unit.memory.is_outside(address, length);
}

void Emitter::check_access(const Address& address, ir::Position position) {
  // Sizes are whole words, so an aligned word is inside if its first byte is.
  check(ir::kinds::invalid_memory_access, position,
        {unit.memory.is_misaligned(address), is_outside(address, unit.constant(1))});
}

Term Emitter::load(const Address& address, ir::Position position) {
  check_access(address, position);
  check(ir::kinds::uninitialized_variable, position, {unit.memory.is_unassigned(address)});
  return unit.memory.load(address);
}

ir::VariableId Emitter::add_local(std::string_view name, bool is_hidden) {
  if (unit.system.procedures[procedure_].locals.size() >= most_locals) {
    throw SourceError(statement_, "the procedure has more than the limit of " + std::to_string(most_locals) +
                                      " variables and intermediate results");
  }
  return unit.system.add_variable({.name = std::string(name),
                                   .sort = {ir::word_width},
                                   .initial = unit.constant(0),
                                   .procedure = procedure_,
                                   .is_hidden = is_hidden});
}

ir::VariableId Emitter::new_temporary() {
  if (used_temporaries_ == temporaries_.size()) {
    temporaries_.push_back(add_local("operand_" + std::to_string(used_temporaries_), true));
  }
  return temporaries_[used_temporaries_++];
}

std::vector<ir::Assignment> Emitter::spill(Reads changed) {
  std::vector<ir::Assignment> assignments;
  for (Value& value : stack) {
    if (value.reads < changed) continue;
    value.reads = Reads::temporaries;
    for (Term* part : {&value.base, &value.offset}) {
      if (!*part || terms.is_constant(*part)) continue;
      assignments.push_back({new_temporary(), *part});
      *part = unit.system.term(assignments.back().variable);
    }
  }
  return assignments;
}

void Emitter::close_scope() {
  for (; declared_.size() > scope_starts_.back(); declared_.pop_back()) {
    const Declared& last = declared_.back();
    if (last.hidden == nothing_hidden) {
      innermost_.erase(last.name);
    } else {
      innermost_[last.name] = last.hidden;
    }
  }
  scope_starts_.pop_back();
}

void Emitter::declare(std::string_view name, const Symbol& symbol) {
  std::size_t& innermost = innermost_.try_emplace(name, nothing_hidden).first.value();
  if (innermost != nothing_hidden && innermost >= scope_starts_.back()) {
    throw SourceError(symbol.position, "the variable " + quoted(name) + " is declared twice");
  }
  declared_.push_back({name, symbol, innermost});
  innermost = declared_.size() - 1;
}

Symbol Emitter::find(std::string_view name, ir::Position use) const {
  if (const auto local = innermost_.find(name); local != innermost_.end()) return declared_[local->second].symbol;
  const auto global = unit.globals.find(name);
  if (global == unit.globals.end()) refuse_undeclared(use, "variable", name);
  if (is_before(use, global->second.position)) {
    throw SourceError(use, "the variable " + quoted(name) + " is used before it is declared");
  }
  return global->second;
}

bool Emitter::is_local(const Symbol& symbol) const {
  return symbol.variable != ir::no_id && unit.system.variables[symbol.variable].procedure == procedure_;
}

Value Emitter::read(const Symbol& symbol, ir::Position position) {
  if (symbol.variable == ir::no_id) return {symbol.value, symbol.type, Reads::temporaries};
  if (!is_local(symbol)) return {symbol.value, symbol.type, Reads::globals};
  // The parameters are added first, and the return address after them.
  if (symbol.variable > body.return_address && guard != ir::Terms::no) {
    body.reads.push_back({symbol.variable, here_, unit.system.locations[here_].sites.size(), guard, position});
  }
  return {symbol.value, symbol.type, Reads::locals};
}

Body Emitter::finish() && {
  body.end = static_cast<ir::LocationId>(unit.system.locations.size());
  for (ir::LocationId location = body.begin; location < body.end; ++location) {
    ir::Location& own = unit.system.locations[location];
    own.procedure = procedure_;
    if (!own.position && location > body.begin) own.position = unit.system.locations[location - 1].position;
  }
  return std::move(body);
}

}  // namespace brainscan::frontends::cstar
