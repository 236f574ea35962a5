#include "frontends/c/lowering/facts.hpp"

#include <algorithm>

namespace brainscan::frontends::c {
namespace {

using Kind = Expression::Kind;

constexpr std::uint64_t shared = 1;

std::uint64_t mask_of(const Expression& place) {
  const Object* const object = place.kind == Kind::object ? place.object : nullptr;
  if (object == nullptr || object->is_in_memory() || object->storage == Object::Storage::lasting) return shared;
  return std::uint64_t{2} << (object->id % 63);
}

}  // namespace

const Expression* only_result(const Procedure& procedure) {
  return procedure.body[0].kind == Statement::Kind::leave ? procedure.body[0].expression : nullptr;
}

Facts::Facts(const Program& program) {
  effects_.reserve(program.expressions.size());
  for (const Expression& expression : program.expressions) add(expression);
  for (const Object& object : program.objects) {
    if (!object.is_in_memory()) continue;
    if (object.is_read_only) ++read_only_blocks;
    has_unassigned_memory = has_unassigned_memory || starts_unassigned(object);
  }
  // A jump may pass an initialiser.
  for (const Procedure* procedure : program.definitions) {
    for (const Object* scope : procedure->scopes) {
      for (; procedure->has_named_labels && !has_unassigned_memory && scope != nullptr; scope = scope->outer)
        has_unassigned_memory = scope->is_in_memory();
    }
  }
  does_order_matter = does_order_matter && program.language == Language::c;
}

void Facts::merge(Effects& all, const Expression* part, bool is_unsequenced) {
  if (part == nullptr) return;
  const Effects& own = effects_[part->id];
  if (is_unsequenced && ((all.writes & (own.reads | own.writes)) | (all.reads & own.writes)) != 0)
    does_order_matter = true;
  all = {all.reads | own.reads, all.writes | own.writes, all.takes_edges || own.takes_edges};
}

void Facts::merge(Effects& all, const std::vector<Statement>& statements) {
  for (const Statement& statement : statements) merge(all, statement.expression, false);
}

void Facts::add(const Expression& expression) {
  const Kind kind = expression.kind;
  const bool is_unsequenced = expression.is_unsequenced || (kind != Kind::logical && kind != Kind::conditional &&
                                                            kind != Kind::comma && kind != Kind::print);
  const bool mattered = does_order_matter;
  Effects all;
  for (const Expression* operand : expression.operands) merge(all, operand, is_unsequenced);
  if (expression.arguments != nullptr) {
    for (const Expression* argument : *expression.arguments) {
      merge(all, argument, true);
      if (argument->type->is_record()) copied_sizes |= argument->type->scalar_sizes;
    }
    const auto is_copied = [](const Expression* argument) {
      return argument->type->is_record() && argument->is_place();
    };
    if ((all.writes & shared) != 0 && expression.arguments->size() > 1 &&
        std::ranges::any_of(*expression.arguments, is_copied))
      does_order_matter = true;
  }
  if (kind == Kind::load) {
    all.reads |= mask_of(*expression.operands[0]);
  } else if (kind == Kind::assign || kind == Kind::update) {
    const std::uint64_t place = mask_of(*expression.operands[0]);
    // As in `i = i++`, and in `g += f()`.
    if ((all.writes & place) != 0 && (place != shared || kind == Kind::update)) does_order_matter = true;
    all = {all.reads | (kind == Kind::update ? place : 0), all.writes | place, true};
    if (expression.type->is_record()) copied_sizes |= expression.type->scalar_sizes;
  } else if (kind == Kind::initialise) {
    for (const Initial& initial : expression.object->initials) {
      merge(all, initial.value, true);
      if (initial.value->type->is_record()) copied_sizes |= initial.value->type->scalar_sizes;
    }
    all.takes_edges = true;
  } else if (kind == Kind::block) {
    merge(all, *expression.statements);
    all.takes_edges = true;
  } else if (kind == Kind::call && expression.procedure->is_library) {
    Effects body;
    merge(body, expression.procedure->body);
    const bool takes_edges = body.takes_edges || only_result(*expression.procedure) == nullptr;
    all = {all.reads | (body.reads & shared), all.writes | (body.writes & shared), all.takes_edges || takes_edges};
    if (expression.unit != nullptr && expression.procedure->name != "memset")
      copied_sizes |= expression.unit->scalar_sizes;
  } else if (kind == Kind::call || (kind == Kind::intrinsic && expression.intrinsic >= Intrinsic::exit)) {
    all = {all.reads | shared, all.writes | shared, true};
    frees = frees || (kind == Kind::intrinsic && expression.intrinsic == Intrinsic::release);
    has_unassigned_memory =
        has_unassigned_memory || (kind == Kind::intrinsic && expression.intrinsic == Intrinsic::allocate);
  }
  if (expression.is_library) does_order_matter = mattered;
  effects_.push_back(all);
}

}  // namespace brainscan::frontends::c
