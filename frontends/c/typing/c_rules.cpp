#include "frontends/c/typing/context.hpp"

namespace brainscan::frontends::c {
namespace {

using Kind = Expression::Kind;

bool is_null(Operand value) { return value->folded == ir::Word{0}; }

[[noreturn]] void refuse_operand(std::string_view wanted, Operand value, ir::Position position) {
  throw SourceError(position, "expected " + std::string(wanted) + " here, not " + in_quotes(value->type->describe()));
}

/// The usual arithmetic conversions, on two types that are promoted.
const Type* common_type(const Types& types, const Type* a, const Type* b) {
  if (a->rank < b->rank) std::swap(a, b);
  return types.integer(static_cast<Types::Rank>(a->rank), a->is_signed && (b->is_signed || a->size > b->size));
}

class CRules final : public Rules {
 public:
  explicit CRules(Context& context) : context_(context), nodes_(context.nodes), types_(context.types) {}

  Operand literal(const Token& token) override {
    if (token.kind == Token::Kind::character) {
      const ir::Word byte = character_literal(token, context_.dialect);
      return nodes_.constant(static_cast<ir::Word>(ir::as_signed(byte, 8)), types_.plain, token.position);
    }
    // The first type that holds it.
    const auto [value, is_decimal, is_unsigned, longs] = integer_literal(token, context_.dialect);
    for (auto rank = static_cast<Types::Rank>(Types::of_int + longs);; rank = Types::of_long) {
      const Type* const wide = types_.integer(rank, false);
      if (!is_unsigned && value < ir::sign_bit(wide->width()))
        return nodes_.constant(value, types_.integer(rank, true), token.position);
      // A decimal literal is never unsigned of itself, so gcc gives one beyond `long` 128 bits.
      if (rank != Types::of_int && is_decimal && !is_unsigned)
        throw SourceError(token.position,
                          "the literal " + in_quotes(token.text) + " is too large for a signed type; add a U");
      if ((is_unsigned || !is_decimal) && value <= ir::all_ones(wide->width()))
        return nodes_.constant(value, wide, token.position);
    }
  }

  Operand unary(Kind kind, Operand value, ir::Position position) override {
    return nodes_.unary(kind, promoted(context_, value, position), position);
  }

  Operand binary(Operator op, Operand left, Operand right, ir::Position position) override {
    if (left->type->is_pointer() || right->type->is_pointer()) {
      left = scalar(left, position);
      right = scalar(right, position);
      if (op == Operator::add || op == Operator::subtract)
        return pointer_arithmetic(context_, op, left, right, position);
      if (is_comparison(op)) {
        if (const Operand other = left->type->is_pointer() ? right : left; other->type->is_integer() && !is_null(other))
          context_.warn(position, "a pointer is compared with an integer");
        return nodes_.binary(op, nodes_.convert(left, types_.word), nodes_.convert(right, types_.word), position);
      }
    }
    left = promoted(context_, left, position);
    right = promoted(context_, right, position);
    if (op == Operator::shift_left || op == Operator::shift_right) return nodes_.binary(op, left, right, position);
    const Type* const type = common_type(types_, left->type, right->type);
    return nodes_.binary(op, nodes_.convert(left, type), nodes_.convert(right, type), position);
  }

  Operand pointer(Operand value, ir::Position position) override {
    if (!value->type->is_pointer()) refuse_operand("a pointer", value, position);
    return value;
  }

  Operand scalar(Operand value, ir::Position position) override {
    if (!value->type->is_scalar()) refuse_operand("an integer or a pointer", value, position);
    return value;
  }

  Operand cast(const Type* type, Operand value, ir::Position position) override {
    if (type->is_record() && are_compatible(type, value->type)) return value;
    if (!type->is_void()) {
      if (!type->is_scalar()) refuse_operand(in_quotes(type->describe()), value, position);
      context_.punning.note_conversion(scalar(value, position), type);
      if (value->type->is_pointer() && type->is_integer() && !type->is_boolean() && !value->folded &&
          !context_.program.is_reading_library)
        context_.assume("as integers, addresses are brainscan's own");
    }
    return nodes_.convert(value, type);
  }

  Operand assigned(const Type* type, Operand value, ir::Position position) override {
    // The lower bits of a block's address are all 0 here, so a test of the result would go the wrong way.
    if (value->type->is_pointer() && type->is_integer() && type->size < word_bytes && !is_quiet(type, value))
      throw SourceError(position, in_quotes(value->type->describe()) + " does not fit in " +
                                      in_quotes(type->describe()) + "; compare it with NULL");
    if (!is_quiet(type, value))
      context_.warn(position, in_quotes(value->type->describe()) + " is used as " + in_quotes(type->describe()));
    return cast(type, value, position);
  }

  Operand passed(const Type* type, Operand value) override {
    if (type != nullptr) return assigned(type, value, value->position);
    return value->type->is_record() || value->type->is_pointer() ? value : promoted(context_, value, value->position);
  }

 private:
  /// Whether a conversion draws no warning.
  [[nodiscard]] static bool is_quiet(const Type* type, Operand value) {
    const Type* const from = value->type;
    if (!type->is_scalar() || !from->is_scalar() || type->is_boolean() || is_null(value)) return true;
    if (!type->is_pointer() || !from->is_pointer()) return type->is_pointer() == from->is_pointer();
    const auto [a, b] = std::pair{type->target, from->target};
    return a->is_void() || b->is_void() || are_compatible(a, b) ||
           (a->is_integer() && b->is_integer() && a->size == b->size);
  }

  Context& context_;
  Nodes& nodes_;
  Types& types_;
};

}  // namespace

std::unique_ptr<Rules> c_rules(Context& context) { return std::make_unique<CRules>(context); }

Operand promoted(Context& context, Operand value, ir::Position position) {
  if (!value->type->is_integer()) refuse_operand("an integer", value, position);
  return value->type->rank < Types::of_int ? context.nodes.convert(value, context.types.plain) : value;
}

Operand choice(Context& context, Operand condition, Operand then, Operand otherwise, ir::Position position) {
  const Type* type = then->type;
  if (type->is_void() || otherwise->type->is_void()) {
    type = context.types.none;
  } else if (type->is_integer() && otherwise->type->is_integer()) {
    type = common_type(context.types, promoted(context, then, position)->type,
                       promoted(context, otherwise, position)->type);
  } else if (otherwise->type->is_pointer() &&
             (!type->is_pointer() || is_null(then) || (otherwise->type->target->is_void() && !is_null(otherwise)))) {
    type = otherwise->type;
  }
  Rules& rules = *context.rules;
  return context.nodes.conditional(rules.scalar(condition, position), rules.assigned(type, then, position),
                                   rules.assigned(type, otherwise, position), position);
}

Operand pointer_arithmetic(Context& context, Operator op, Operand left, Operand right, ir::Position position) {
  Nodes& nodes = context.nodes;
  const bool subtracts = op == Operator::subtract;
  if (subtracts && !left->type->is_pointer())
    throw SourceError(position, "a pointer cannot be subtracted from an integer");
  if (!left->type->is_pointer() || !right->type->is_pointer()) return nodes.move(op, left, right, position);
  if (!subtracts) throw SourceError(position, "two pointers cannot be added");
  const Type* const word = context.types.word;
  const Type* const result = context.dialect.is_c() ? context.types.signed_word : word;
  const Operand bytes = nodes.binary(op, nodes.convert(left, word), nodes.convert(right, word), position);
  const Type* const target = left->type->target;
  if (target->size <= 1 && !target->is_variable()) return nodes.convert(bytes, result);
  return nodes.binary(Operator::divide, nodes.convert(bytes, result),
                      nodes.convert(nodes.size_of(target, position), result), position);
}

}  // namespace brainscan::frontends::c
