#include "frontends/c/lowering/expressions.hpp"

#include <algorithm>
#include <boost/container/small_vector.hpp>

#include "frontends/c/lowering/accesses.hpp"
#include "frontends/c/lowering/arithmetic.hpp"
#include "frontends/c/lowering/calls.hpp"
#include "frontends/c/lowering/intrinsics.hpp"
#include "frontends/c/lowering/objects.hpp"
#include "frontends/c/lowering/statements.hpp"

namespace brainscan::frontends::c {
namespace {

using ir::Term;
using Kind = Expression::Kind;

/// Whether the place is a variable of the system, and so has no address to push.
bool is_variable(const Expression& place) { return place.kind == Kind::object && !place.object->is_in_memory(); }

Reads reads_of(const Object& object) {
  return object.storage == Object::Storage::lasting ? Reads::globals : Reads::locals;
}

/// What becomes of a result. One that is not used may be left empty. The last edge of an assignment has the cost.
struct Use {
  bool is_used = true;
  Term cost;
  bool may_be_end = false;  ///< It is a place that may be just past its array.
};

/// A row just past a whole variable is outside its block. Past any other array, it would be taken for a real row.
bool may_point_past_array(const Expression& user) {
  if (user.kind != Kind::address) return false;
  const Expression& place = *user.operands[0];
  return !user.is_decay || place.kind != Kind::element || place.operands[0]->kind == Kind::object;
}

/// Whether the place is a member, or a part of one, of what a pointer points to. `offsetof` does not count.
bool is_member_at_pointer(const Expression* place) {
  bool is_member = false;
  for (; place->kind == Kind::member || place->kind == Kind::element; place = place->operands[0])
    is_member = is_member || place->kind == Kind::member;
  return is_member && place->kind == Kind::dereference && !place->folded;
}

class Evaluation {
 public:
  explicit Evaluation(Emitter& out) : out_(out), unit_(out.unit), terms_(out.terms) {}

  /// First operands are followed in a loop, since a chain of operators may be of any length.
  void push(const Expression& root, Use use = {}) {
    boost::container::small_vector<const Expression*, 8> chain{&root};
    for (const Expression* first = root.operands[0]; first != nullptr && !is_variable(*first);
         first = first->operands[0])
      chain.push_back(first);
    for (std::size_t index = chain.size(); index-- > 0;) {
      if (index == 0) return apply(root, use);
      const Expression& parent = *chain[index - 1];
      const bool is_dropped = parent.kind == Kind::comma || (parent.kind == Kind::convert && parent.type->is_void());
      apply(*chain[index], {.is_used = !is_dropped, .may_be_end = may_point_past_array(parent)});
    }
  }

  Value take(const Expression& expression) {
    push(expression);
    return out_.pop();
  }

  void branch(const Expression& condition, ir::LocationId then, ir::LocationId otherwise, Term then_cost,
              Term otherwise_cost, unsigned depth) {
    // Jumping straight to the targets keeps what each operand says about the state.
    constexpr unsigned deepest = 64;
    const auto [first, second, third] = condition.operands;
    if (depth < deepest && unit_.facts.takes_edges(condition)) {
      if (condition.kind == Kind::logical_not)
        return branch(*first, otherwise, then, otherwise_cost, then_cost, depth + 1);
      if (condition.kind == Kind::logical && unit_.facts.takes_edges(*second)) {
        const ir::LocationId next = out_.new_location();
        if (condition.op == Operator::logical_and) {
          branch(*first, next, otherwise, {}, otherwise_cost, depth + 1);
        } else {
          branch(*first, then, next, then_cost, {}, depth + 1);
        }
        out_.enter(next);
        if (out_.is_reached() || !out_.is_in_library())
          branch(*second, then, otherwise, then_cost, otherwise_cost, depth + 1);
        return;
      }
    }
    const Term holds = out_.truth(take(condition));
    out_.add_edge({.guard = holds, .cost = then_cost, .target = then});
    out_.leave({.guard = terms_.bit_not(holds), .cost = otherwise_cost, .target = otherwise});
  }

 private:
  void push_term(Term term, Reads reads) { out_.stack.push_back({{term}, reads}); }

  /// Its first operand, if it has one to push, is on the stack. So is its result afterwards.
  void apply(const Expression& expression, Use use) {
    switch (expression.kind) {
      case Kind::object: return out_.stack.push_back(*slot_of(out_, *expression.object).value);
      case Kind::dereference: return;
      case Kind::element: return element(expression, use.may_be_end);
      case Kind::member: return displace(out_.stack.back(), unit_.constant(expression.number));
      case Kind::initialise: return initialise(expression, use);
      case Kind::constant:
        return push_term(terms_.constant(*expression.folded, expression.type->width()), Reads::temporaries);
      case Kind::size: return push_term(size_of(out_, expression.unit), Reads::temporaries);
      case Kind::load:
        return out_.stack.push_back(
            read(*expression.operands[0], is_variable(*expression.operands[0]) ? Value{} : out_.pop()));
      case Kind::address: return address(expression);
      case Kind::convert: return convert(expression);
      case Kind::binary: return binary(expression);
      case Kind::move: return move(expression);
      case Kind::logical:
      case Kind::conditional: return choose(expression, use.is_used);
      case Kind::comma: out_.pop(); return push(*expression.operands[1], use);
      case Kind::assign:
      case Kind::update: return assign(expression, use);
      case Kind::old_value: return out_.stack.push_back(out_.stack[out_.old_values.back()]);
      case Kind::call: return lower_call(out_, expression, use.is_used);
      case Kind::intrinsic: return lower_intrinsic(out_, expression);
      case Kind::block: return lower_block(out_, expression, use.is_used);
      case Kind::print: return push(*expression.operands[use.is_used ? 1 : 2], {.is_used = use.is_used});
      default: return unary(expression);
    }
  }

  // Places.

  void displace(Value& value, Term bytes) { value.offset = value.offset ? terms_.add(value.offset, bytes) : bytes; }

  void add_stray(Value& value, Term is_stray) {
    if (is_stray != ir::Terms::no) value.is_stray = value.is_stray ? terms_.bit_or(value.is_stray, is_stray) : is_stray;
  }

  /// Whether so many elements are so many bytes that the product might wrap around, and lead back into the block.
  Term is_far(Term count, const Type* element) {
    const Term stride = size_of(out_, element);
    if (terms_.bounds(stride).greatest() <= 1) return ir::Terms::no;
    const Term most = terms_.binary(ir::Op::udiv, unit_.constant(ir::sign_bit(ir::word_width - 1)), stride);
    return terms_.ult(terms_.add(most, most), terms_.add(count, most));
  }

  void element(const Expression& element, bool may_be_end) {
    const Value index = take(*element.operands[1]);
    const Expression& array = *element.operands[0];
    const Term number = out_.word(index);
    const Term bytes = terms_.mul(number, size_of(out_, element.type));
    const Term length = length_of(out_, array.type);
    Value& place = out_.stack.back();
    if (array.type->is_complete && !array.is_open_ended) {
      add_stray(place, may_be_end ? terms_.ult(length, number) : terms_.ule(length, number));
    } else {
      place.is_inside = false;
      add_stray(place, is_far(number, element.type));
    }
    displace(place, bytes);
    place.reads = std::max(place.reads, index.reads);
  }

  Value read(const Expression& place, const Value& address) {
    if (!is_variable(place)) return load(out_, address, place.type, place.position);
    const Object& object = *place.object;
    if (object.constant) return {{terms_.constant(*object.constant, object.type->width())}};
    if (object.is_library && object.storage == Object::Storage::parameter) return *unit_.slots[object.id].value;
    const Holder holder = slot_of(out_, object).holder;
    if (object.storage == Object::Storage::automatic && !object.is_library && out_.guard != ir::Terms::no) {
      out_.body.reads.push_back(
          {holder.word, out_.here(), unit_.system.locations[out_.here()].sites.size(), out_.guard, place.position});
    }
    return unit_.read(holder, reads_of(object));
  }

  void address(const Expression& address) {
    const Term extent = narrows(address) ? size_of(out_, address.operands[0]->type) : Term{};
    Value& value = out_.stack.back();
    const Address home = unit_.blocks.from_home(value);
    if (value.is_stray) {
      out_.check(ir::kinds::invalid_memory_access, address.operands[0]->position, std::exchange(value.is_stray, {}),
                 {Fault::Kind::point, "by an index outside its own array", {home.base, home.offset}});
    }
    if (unit_.is_c() && is_member_at_pointer(address.operands[0])) {
      out_.check(ir::kinds::invalid_memory_access, address.operands[0]->position, terms_.eq(value.base, 0),
                 {Fault::Kind::operation, "takes a member of a null pointer"});
    }
    value.is_inside = false;
    if (!extent) return;
    out_.check(
        ir::kinds::invalid_memory_access, address.operands[0]->position, unit_.blocks.is_outside_extent(value, extent),
        {Fault::Kind::point, "outside the row or member that the pointer was taken from", {home.base, home.offset}});
    value.provenance.extent = extent;
    value.provenance.behind = value.offset ? terms_.neg(value.offset) : unit_.constant(0);
  }

  // Operators.

  void convert(const Expression& conversion) {
    const Type* const from = conversion.operands[0]->type;
    const Type* const to = conversion.type;
    Value& value = out_.stack.back();
    if (to->is_void()) {
      value = {};
    } else if (from->size != word_bytes || to->size != word_bytes) {
      value = {{converted(out_, value, from, to)}, value.reads};
    } else if (widens(conversion)) {
      value.provenance.extent = value.provenance.behind = {};
    }
  }

  void unary(const Expression& unary) {
    const Value operand = out_.pop();
    const Term word = out_.word(operand);
    push_term(unary.kind == Kind::logical_not  ? terms_.zext(terms_.bit_not(out_.truth(operand)), unary.type->width())
              : unary.kind == Kind::complement ? terms_.bit_not(word)
                                               : lower_negation(out_, unary, word),
              operand.reads);
  }

  void binary(const Expression& binary) {
    const Value right = take(*binary.operands[1]);
    const Value left = out_.pop();
    const Term left_word = out_.word(left);
    push_term(lower_binary(out_, binary, left_word, out_.word(right)), std::max(left.reads, right.reads));
  }

  void move(const Expression& move) {
    Value count = take(*move.operands[1]);
    Value pointer = out_.pop();
    if (!move.operands[0]->type->is_pointer()) std::swap(count, pointer);
    const Term number = out_.word(count);
    const Term bytes = terms_.mul(number, size_of(out_, move.type->target));
    if (unit_.is_c()) {
      out_.check(ir::kinds::invalid_memory_access, move.position, is_far(number, move.type->target),
                 {.kind = Fault::Kind::operation,
                  .text = "a pointer cannot move by {} elements",
                  .operands = {number},
                  .is_signed = {true}});
    }
    displace(pointer, move.op == Operator::subtract ? terms_.neg(bytes) : bytes);
    pointer.reads = std::max(pointer.reads, count.reads);
    out_.stack.push_back(pointer);
  }

  /// One way of `&&`, `||` or `?:`. Without an operand, it gives a constant.
  Value way(const Expression& choice, bool holds, bool is_used) {
    const bool is_logical = choice.kind == Kind::logical;
    if (is_logical && holds != (choice.op == Operator::logical_and))
      return {{terms_.constant(holds ? 1 : 0, choice.type->width())}};
    push(*choice.operands[is_logical || holds ? 1 : 2], {.is_used = is_used || is_logical});
    const Value value = out_.pop();
    return is_logical ? Value{{terms_.zext(out_.truth(value), choice.type->width())}, value.reads} : value;
  }

  void choose(const Expression& choice, bool is_used) {
    const Value condition = out_.pop();
    const Term holds = out_.truth(condition);
    if (terms_.is_constant(holds)) return out_.stack.push_back(way(choice, holds == ir::Terms::yes, is_used));
    const auto takes_edges = [&](const Expression* operand) {
      return operand != nullptr && unit_.facts.takes_edges(*operand);
    };
    if (takes_edges(choice.operands[1]) || takes_edges(choice.operands[2]))
      return choose_by_edges(choice, holds, is_used);
    const Term outer = out_.guard;
    out_.guard = terms_.bit_and(outer, holds);
    const Value then = way(choice, true, true);
    out_.guard = terms_.bit_and(outer, terms_.bit_not(holds));
    const Value otherwise = way(choice, false, true);
    out_.guard = outer;
    out_.stack.push_back({choice.type->is_void() ? Address{} : either(choice, holds, then, otherwise),
                          std::max({condition.reads, then.reads, otherwise.reads})});
  }

  Address either(const Expression& choice, Term holds, const Value& then, const Value& otherwise) {
    if (choice.kind == Kind::logical) {
      const Term both = choice.op == Operator::logical_and ? terms_.bit_and(holds, out_.truth(then))
                                                           : terms_.bit_or(holds, out_.truth(otherwise));
      return {terms_.zext(both, choice.type->width())};
    }
    Address a = unit_.blocks.joined(then);
    Address b = unit_.blocks.joined(otherwise);
    a.base = terms_.ite(holds, a.base, b.base);
    for (std::size_t part = 0; part < a.provenance.parts().size(); ++part) {
      Term& x = *a.provenance.parts()[part];
      const Term y = *b.provenance.parts()[part];
      if (x || y) x = terms_.ite(holds, x ? x : unit_.constant(0), y ? y : unit_.constant(0));
    }
    if (then.is_stray || otherwise.is_stray)
      a.is_stray = terms_.ite(holds, then.is_stray ? then.is_stray : ir::Terms::no,
                              otherwise.is_stray ? otherwise.is_stray : ir::Terms::no);
    return a;
  }

  void choose_by_edges(const Expression& choice, Term holds, bool is_used) {
    // Both ways must leave the waiting operands in the same temporaries, so none may be left to spill on one of them.
    const Assignments spilled = out_.spill(Reads::locals);
    const Holder result = is_used ? out_.new_temporary(choice.type, unit_.carriers.of(choice)) : Holder{};
    const ir::LocationId fork = out_.here();
    const ir::LocationId join = out_.new_location();
    for (const bool is_true : {true, false}) {
      out_.enter(fork);
      out_.advance({.guard = is_true ? holds : terms_.bit_not(holds), .assignments = spilled});
      const Value value = way(choice, is_true, is_used);
      // Only the address of a struct is kept, and not what else its access is checked by.
      if (is_used && choice.type->is_record())
        check_buffer(out_, value, size_of(out_, choice.type), false, choice.operands[is_true ? 1 : 2]->position);
      ir::Edge edge{.target = join};
      if (result.word != ir::no_id) unit_.assign(result, value, edge.assignments);
      out_.add_edge(std::move(edge));
    }
    out_.enter(join);
    out_.stack.push_back(result.word == ir::no_id ? Value{} : unit_.read(result, Reads::temporaries));
  }

  // Assignments.

  /// Takes the top of the stack, and leaves the variable's new value there.
  void assign_variable(const Object& object, Term cost) {
    const Value value = out_.pop();
    const Holder holder = slot_of(out_, object).holder;
    Assignments assignments = out_.spill(reads_of(object));
    unit_.assign(holder, value, assignments);
    out_.advance({.assignments = std::move(assignments), .cost = cost});
    out_.stack.push_back(unit_.read(holder, reads_of(object)));
  }

  void assign(const Expression& assignment, Use use) {
    const Expression& place = *assignment.operands[0];
    const bool is_in_memory = !is_variable(place);
    const bool keeps_old_value = assignment.is_postfix && use.is_used;
    if (assignment.kind == Kind::update) {
      const Value old = read(place, is_in_memory ? out_.stack.back() : Value{});
      out_.old_values.push_back(out_.stack.size());
      out_.stack.push_back(old);
    }
    const Value value = take(*assignment.operands[1]);
    if (assignment.kind == Kind::update) {
      out_.old_values.pop_back();
      if (!keeps_old_value) out_.pop();
      if (keeps_old_value && is_in_memory) std::swap(out_.stack.back(), out_.stack.end()[-2]);
    }
    out_.stack.push_back(value);
    if (!is_in_memory) {
      assign_variable(*place.object, use.cost);
      if (keeps_old_value) out_.pop();
      return;
    }
    store_top(out_, place.type, place.position, use.cost, keeps_old_value || !use.is_used);
    if (!use.is_used) out_.stack.emplace_back();
  }

  void initialise(const Expression& initialisation, Use use) {
    const Object& object = *initialisation.object;
    if (!object.is_in_memory()) {
      object.initials.empty() ? push_term(terms_.constant(0, object.type->width()), Reads::temporaries)
                              : push(*object.initials[0].value);
      return assign_variable(object, use.cost);
    }
    const Value whole = *slot_of(out_, object).value;
    for (const Initial& initial : object.initials) {
      displace(out_.stack.emplace_back(whole), unit_.constant(initial.offset));
      push(*initial.value);
      store_top(out_, initial.value->type, initial.value->position, {}, true);
    }
    if (starts_unassigned(object) && !object.type->is_scalar()) mark_assigned(out_, whole, object.type);
    out_.advance({.assignments = protect_if_const(out_, object), .cost = use.cost});
    out_.stack.push_back(whole);
  }

  Emitter& out_;
  Unit& unit_;
  ir::Terms& terms_;
};

}  // namespace

void evaluate(Emitter& out, const Expression& expression) { Evaluation(out).push(expression); }

Value value_of(Emitter& out, const Expression& expression) { return Evaluation(out).take(expression); }

void discard(Emitter& out, const Expression& expression, Term cost) {
  const Kind kind = expression.kind;
  const bool takes_cost = kind == Kind::assign || kind == Kind::update || kind == Kind::initialise;
  Evaluation(out).push(expression, {.is_used = false, .cost = takes_cost ? cost : Term{}});
  out.pop();
  if (!takes_cost) out.advance({.cost = cost});
}

void branch(Emitter& out, const Expression& condition, ir::LocationId then, ir::LocationId otherwise, Term cost) {
  Evaluation(out).branch(condition, then, otherwise, cost, cost, 0);
}

}  // namespace brainscan::frontends::c
