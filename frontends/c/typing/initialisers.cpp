#include "frontends/c/typing/initialisers.hpp"

#include <utility>

#include "frontends/c/typing/builder.hpp"

namespace brainscan::frontends::c {
namespace {

/// How many parts a type has.
ir::Word parts_of(const Type* type) {
  if (type->is_array()) return type->is_complete ? type->length : machine_bytes;
  return type->is_record() ? type->members.size() : 1;
}

bool is_text_for(const Type* type, const Expression& value) {
  return type->is_array() && type->target->is_integer() && type->target->size == 1 &&
         value.kind == Expression::Kind::object && value.object->text;
}

}  // namespace

void Initialisers::begin(Object* object, const Token* equals, ir::Position start) {
  object->has_initialiser = true;
  // A compound literal is a place, which only an object in memory has.
  if (equals == nullptr) ++object->times_addressed;
  open_.push_back({object, equals, start, context_.program.expressions.size()});
}

Operand Initialisers::end(ir::Position position) {
  Object& object = *open_.back().object;
  if (!object.type->is_complete)
    object.type = context_.types.array_of(object.type->is_array() ? object.type->target : object.type,
                                          open_.back().length, position);
  const std::deque<Expression>& all = context_.program.expressions;
  object.is_in_own_initialiser = std::any_of(all.begin() + static_cast<std::ptrdiff_t>(open_.back().first_expression),
                                             all.end(), [&](const Expression& part) { return part.object == &object; });
  open_.pop_back();
  if (object.is_const && object.type->is_integer() && !object.initials.empty() &&
      object.initials[0].value->kind == Expression::Kind::constant)
    object.constant = object.initials[0].value->folded;
  Expression* const made = context_.nodes.make(Expression::Kind::initialise, object.type, position);
  made->object = &object;
  for (const Initial& initial : object.initials)
    made->depth = std::max<std::uint16_t>(made->depth, initial.value->depth + 1);
  return made;
}

Initialisers::Level Initialisers::next_part(ir::Position position) {
  Open& open = open_.back();
  if (open.levels.empty()) return {open.object->type};
  while (open.levels.back().next >= parts_of(open.levels.back().type)) {
    if (open.levels.back().has_braces) throw SourceError(position, "the initialiser has too many values");
    open.levels.pop_back();
    advance();
  }
  open.length = std::max(open.length, open.levels[0].next + 1);
  const auto& [type, offset, next, has_braces] = open.levels.back();
  if (type->is_array()) return {type->target, offset + next * type->target->size};
  if (!type->is_record()) return {type, offset};
  if (!type->members[next].type->is_complete)
    refuse_unsupported(position, "an initialiser for a member without a size");
  return {type->members[next].type, offset + type->members[next].offset};
}

void Initialisers::advance() {
  if (!open_.back().levels.empty()) ++open_.back().levels.back().next;
}

void Initialisers::begin_list(const Token& brace) {
  builder_.nest(brace);
  Level part = next_part(brace.position);
  part.has_braces = true;
  clear(part);
  open_.back().levels.push_back(part);
}

void Initialisers::end_list(const Token& brace) {
  std::vector<Level>& levels = open_.back().levels;
  while (!levels.back().has_braces) levels.pop_back();
  levels.pop_back();
  advance();
  builder_.unnest(brace);
}

void Initialisers::begin_designators(const Token& /*before*/) { open_.back().is_designated = false; }

Initialisers::Level& Initialisers::designated_level(ir::Position position) {
  std::vector<Level>& levels = open_.back().levels;
  if (std::exchange(open_.back().is_designated, true)) return levels.emplace_back(next_part(position));
  while (!levels.back().has_braces) levels.pop_back();
  return levels.back();
}

void Initialisers::designate_member(const Token& name) {
  Level& level = designated_level(name.position);
  const Member* const member = level.type->member(name.text);
  if (member == nullptr)
    throw SourceError(name.position, in_quotes(level.type->describe()) + " has no member " + in_quotes(name.text));
  level.next = static_cast<ir::Word>(member - level.type->members.data());
}

void Initialisers::designate_element(const Token& /*bracket*/) {
  const Operand index = builder_.expressions.take_constant("an index in an initialiser");
  Level& level = designated_level(index->position);
  if (!level.type->is_array() || extended(*index) >= parts_of(level.type))
    throw SourceError(index->position, in_quotes(level.type->describe()) + " has no such element");
  level.next = extended(*index);
}

void Initialisers::add(ir::Word offset, Operand value) {
  Object& object = *open_.back().object;
  if (object.storage == Object::Storage::lasting) {
    // Compilers let a constant overflow there.
    if (value->folded && value->type->is_scalar())
      value = context_.nodes.constant(*value->folded, value->type, value->position);
    if (!value->is_static || !value->type->is_scalar())
      throw SourceError(value->position, "the initialiser of a global or static variable must be a constant");
  } else if (value->kind == Expression::Kind::convert && value->operands[0]->kind == Expression::Kind::constant &&
             value->folded) {
    value = context_.nodes.constant(*value->folded, value->type, value->position);
  }
  context_.nodes.count_initial_values(1, value->position);
  object.initials.push_back({offset, value});
  open_.back().end = std::max(open_.back().end, offset + value->type->size);
}

/// A part that is initialised anew, as a designator can have it, loses its earlier values.
void Initialisers::clear(const Level& part) {
  Open& open = open_.back();
  if (part.offset >= open.end) return;
  std::vector<Initial>& initials = open.object->initials;
  std::erase_if(initials, [&](const Initial& initial) {
    return initial.offset - part.offset < part.type->size && initial.value->type->size <= part.type->size;
  });
  if (std::ranges::any_of(
          initials, [&](const Initial& initial) { return part.offset - initial.offset < initial.value->type->size; }))
    refuse_unsupported(open.object->position, "a list for a part of a struct that is already initialised as a whole");
}

void Initialisers::add_text(const Level& array, const Expression& literal) {
  const std::string& text = *literal.object->text;
  clear(array);
  if (text.size() > parts_of(array.type))
    context_.warn(literal.position, "the string is longer than its array, and is cut");
  for (std::size_t index = 0; index < std::min<ir::Word>(text.size(), parts_of(array.type)); ++index)
    add(array.offset + index,
        context_.nodes.constant(static_cast<unsigned char>(text[index]), array.type->target, literal.position));
  if (array.type == open_.back().object->type) open_.back().length = text.size() + 1;
}

void Initialisers::value(const Token& /*last*/) {
  const Operand given = builder_.expressions.pop();
  std::vector<Level>& levels = open_.back().levels;
  if (!levels.empty() && levels.back().has_braces && levels.back().next == 0 &&
      is_text_for(levels.back().type, *given)) {
    levels.back().next = parts_of(levels.back().type);
    return add_text(levels.back(), *given);
  }
  Level part = next_part(given->position);
  while (!is_text_for(part.type, *given) &&
         (part.type->is_array() || (part.type->is_record() && !are_compatible(part.type, given->type)))) {
    if (levels.empty() || parts_of(part.type) == 0)
      throw SourceError(given->position, in_quotes(part.type->describe()) + " cannot be initialised with " +
                                             in_quotes(given->type->describe()));
    levels.push_back(part);
    part = next_part(given->position);
  }
  if (part.type->is_array()) {
    add_text(part, *given);
  } else {
    const ir::Position position = levels.empty() ? open_.back().object->position : given->position;
    add(part.offset, context_.rules->assigned(part.type, context_.nodes.value(given), position));
  }
  advance();
}

}  // namespace brainscan::frontends::c
