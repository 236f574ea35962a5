#include "frontends/cstar/syntax/builder.hpp"

#include <algorithm>
#include <array>

#include "frontends/cstar/syntax/errors.hpp"

namespace brainscan::frontends::cstar {
namespace {

using Kind = Instruction::Kind;

constexpr std::size_t deepest_nesting = 2000;

struct BinaryOperator {
  ir::Word spelling;
  Operator op;
  int precedence;
  bool is_plain;
};

constexpr std::array<BinaryOperator, 18> binary_operators{{
    {packed("*"), Operator::multiply, 10, true},
    {packed("/"), Operator::divide, 10, true},
    {packed("%"), Operator::remainder, 10, true},
    {packed("+"), Operator::add, 9, true},
    {packed("-"), Operator::subtract, 9, true},
    {packed("<<"), Operator::shift_left, 8, false},
    {packed(">>"), Operator::shift_right, 8, false},
    {packed("<"), Operator::less, 7, true},
    {packed(">"), Operator::greater, 7, true},
    {packed("<="), Operator::less_or_equal, 7, true},
    {packed(">="), Operator::greater_or_equal, 7, true},
    {packed("=="), Operator::equal, 6, true},
    {packed("!="), Operator::not_equal, 6, true},
    {packed("&"), Operator::bit_and, 5, false},
    {packed("^"), Operator::bit_xor, 4, false},
    {packed("|"), Operator::bit_or, 3, false},
    {packed("&&"), Operator::logical_and, 2, false},
    {packed("||"), Operator::logical_or, 1, false},
}};
constexpr int prefix_precedence = 11;

bool is_comparison(const Instruction& instruction) {
  return instruction.kind == Kind::binary && instruction.op >= Operator::less && instruction.op <= Operator::not_equal;
}

const Token& after(const Token& token) { return (&token)[1]; }
const Token& before(const Token& token) { return (&token)[-1]; }

/// Selfie gives its own printf, sprintf and dprintf other names, which a C compiler does not confuse with its
/// library's.
std::string_view renamed(std::string_view name) {
  constexpr std::string_view prefix = "non_0_boot_level_";
  if (!name.starts_with(prefix)) return name;
  const std::string_view rest = name.substr(prefix.size());
  return rest == "printf" || rest == "sprintf" || rest == "dprintf" ? rest : name;
}

}  // namespace

Builder::Builder(std::vector<std::string> strings, bool strict) : strict_(strict) {
  program_.strings = std::move(strings);
}

Instruction& Builder::emit(Kind kind, const Token& token) {
  return code_.emplace_back(
      Instruction{.kind = kind, .position = token.position, .name = token.text, .number = token.value});
}

void Builder::extension(const Token& token, std::string_view construct) const {
  note_extension(strict_, token.position, construct);
}

void Builder::nest(const Token& token) {
  if (++depth_ > deepest_nesting) {
    throw SourceError(token.position, "nested deeper than the limit of " + std::to_string(deepest_nesting));
  }
}

void Builder::unnest(const Token& /*token*/) { --depth_; }

// Types and declarations.

void Builder::plain_type(const Token& word) {
  type_ = word.is("void") ? void_type : integer_type;
  type_token_ = &word;
  stars_ = 0;
}

void Builder::struct_type(const Token& name) {
  extension(before(name), "a struct");
  type_ = program_.types.struct_pointer(name.text);
  type_token_ = &before(name);
  stars_ = 0;
}

void Builder::star(const Token& token) {
  ++stars_;
  if (type_.kind != Type::Kind::struct_pointer) type_ = pointer_type;
  if (stars_ == 1) return;
  if (type_token_->is("struct")) refuse_construct(token.position, "a pointer to a struct pointer");
  if (type_token_->is("void")) extension(token, "'void**'");
}

Type Builder::value_type() const {
  if (type_.is_void()) throw SourceError(type_token_->position, "only a procedure's result can be void");
  if (type_token_->is("void")) extension(*type_token_, "'void*' anywhere but as a procedure's result");
  if (type_token_->is("struct") && stars_ == 0) refuse_construct(type_token_->position, "a struct as a value");
  return type_;
}

void Builder::declared_name(const Token& name) {
  name_ = &name;
  dimensions_.clear();
}

void Builder::dimension(const Token& length) {
  extension(length.is("[") ? length : before(length), "an array");
  dimensions_.push_back(&length);
}

Declaration Builder::declared_variable(bool is_parameter) {
  Type type = value_type();
  for (std::size_t index = dimensions_.size(); index-- > 0;) {
    const Token& length = *dimensions_[index];
    const bool is_missing = length.is("[");
    if (is_missing && (!is_parameter || index > 0)) refuse_construct(length.position, "an array without a size");
    type = program_.types.array_of(type, is_missing ? 1 : length.value, length.position);
  }
  // Only a parameter can lack its name, and then the token is the end of its type.
  const bool is_named = name_->kind == Token::Kind::name;
  if (!is_named) extension(*name_, "a parameter without a name");
  return {is_named ? name_->text : "", type, name_->position};
}

void Builder::begin_struct(const Token& brace) {
  open_struct_ = type_;
  program_.types.define(type_, before(brace).position);
}

void Builder::struct_member(const Token& /*last*/) {
  const Declaration member = declared_variable();
  program_.types.add_member(open_struct_, member.name, member.type, member.position);
}

void Builder::global(const Token& /*last*/) { program_.globals.push_back({declared_variable(), {}}); }

void Builder::begin_initialiser(const Token& equals) {
  if (program_.globals.back().type.is_array()) refuse_construct(equals.position, "an initialiser for an array");
  statement_ = &after(equals);
}

void Builder::end_initialiser(const Token& last) {
  for (const Instruction& instruction : code_) {
    if (instruction.kind == Kind::variable || instruction.kind == Kind::dereference || instruction.kind == Kind::call) {
      throw SourceError(instruction.position, "the initialiser of a global must be a constant");
    }
  }
  const bool is_literal = std::ranges::all_of(code_, [&](const Instruction& instruction) {
    return instruction.kind == Kind::number || instruction.kind == Kind::negate || instruction.kind == Kind::cast;
  });
  if (!is_literal || last.kind != Token::Kind::number) extension(*statement_, "an initialiser other than a number");
  program_.globals.back().initialiser = code_;
  code_.clear();
}

void Builder::begin_procedure(const Token& /*parenthesis*/) {
  is_for_a_procedure_ = is_for_a_procedure_ || name_->is("for");
  const Type result = type_token_->is("void") ? type_ : value_type();
  program_.procedures.push_back({{renamed(name_->text), result, name_->position}});
}

void Builder::parameter(const Token& /*last*/) {
  program_.procedures.back().parameters.push_back(declared_variable(true));
}

void Builder::variadic(const Token& /*ellipsis*/) { program_.procedures.back().is_variadic = true; }

void Builder::begin_body(const Token& /*brace*/) { program_.procedures.back().has_body = true; }

void Builder::end_body(const Token& brace) {
  program_.procedures.back().body = code_;
  program_.procedures.back().end = brace.position;
  code_.clear();
}

void Builder::local(const Token& /*last*/) {
  if (!code_.empty() && code_.back().kind != Kind::declare) extension(*name_, "a declaration after a statement");
  const Type type = declared_variable().type;
  emit(Kind::declare, *name_).type = type;
  program_.has_local_arrays = program_.has_local_arrays || type.is_array();
}

void Builder::initialise_local(const Token& equals) {
  if (code_.back().type.is_array()) refuse_construct(equals.position, "an initialiser for an array");
  extension(equals, "an initialiser for a local variable");
  emit(Kind::begin_step, *type_token_);
  assignment_ = {.kind = Kind::assign, .position = name_->position, .name = name_->text};
}

// Statements.

void Builder::begin_step(const Token& before) {
  statement_ = &after(before);
  emit(Kind::begin_step, *statement_);
}

void Builder::begin_assignment(const Token& equals) {
  // The left side has been parsed as an expression. Its last instruction, which would read the place, writes it
  // instead.
  assignment_ = code_.back();
  code_.pop_back();
  if (assignment_.kind != Kind::variable && assignment_.kind != Kind::dereference) {
    refuse_if_foreign(statement_->position, statement_->text);
    throw SourceError(equals.position, "the left side of '=' is neither a variable nor a word in memory");
  }
  assignment_.kind = assignment_.kind == Kind::variable ? Kind::assign : Kind::store;
  const Token* const place = statement_->is("*") ? &after(*statement_) : statement_;
  const bool is_name = place + 1 == &equals && place->kind == Token::Kind::name;
  const bool is_sum = place != statement_ && place->is("(") && after(*place).kind != Token::Kind::type_word &&
                      !is_comparison(code_.back());
  if (!is_name && !is_sum) extension(*statement_, "a left side other than x, *x or *(...)");
}

void Builder::end_assignment(const Token& /*last*/) { code_.push_back(assignment_); }

void Builder::call_statement(const Token& last) {
  if (code_.back().kind != Kind::call || statement_->is("(")) {
    refuse_if_foreign(statement_->position, statement_->text);
    if (!after(last).is(";")) refuse_token(after(last), "'='");
    refuse_construct(statement_->position, "a statement that neither assigns nor calls");
  }
  emit(Kind::discard, last);
}

void Builder::begin_return(const Token& keyword) { begin_step(before(keyword)); }

void Builder::end_return(const Token& last) {
  emit(&last == statement_ ? Kind::return_nothing : Kind::return_value, *statement_);
}

void Builder::bare_block(const Token& before) { extension(after(before), "a block without if or while"); }

bool Builder::for_keyword(const Token& token) {
  if (!token.is("for") || !after(token).is("(") || is_for_a_procedure_) return false;
  extension(token, "a for loop");
  return true;
}

void Builder::missing_condition(const Token& semicolon) { emit(Kind::number, semicolon).number = 1; }

// Expressions, by Dijkstra's shunting yard.

void Builder::begin_expression(const Token& before) {
  nest(before);
  operators_.emplace_back();
}

void Builder::end_expression(const Token& last) {
  flush_operators(1);
  operators_.pop_back();
  unnest(last);
}

void Builder::flush_operators(int least_precedence) {
  for (; operators_.back().precedence >= least_precedence; operators_.pop_back()) {
    const Waiting& waiting = operators_.back();
    if (waiting.short_circuit != 0) code_[waiting.short_circuit].number = calls_ - waiting.calls_before;
    code_.push_back(waiting.instruction);
  }
}

void Builder::add_prefix(Kind kind, const Token& token, Type type) {
  // Selfie takes a cast, a minus and a star, each at most once and in this order, which is also that of the kinds.
  const Waiting& outer = operators_.back();
  if (outer.precedence == prefix_precedence && outer.instruction.kind >= kind) {
    extension(token, "this sequence of unary operators and casts");
  }
  operators_.push_back({{.kind = kind, .position = token.position, .type = type}, prefix_precedence});
}

bool Builder::prefix_operator(const Token& token) {
  if (token.is("-")) {
    // Reading `--x` as two negations would silently differ from C.
    if (ends_decrement(before(token)) || ends_decrement(after(token))) refuse_token(token, "an expression");
    add_prefix(Kind::negate, token);
  } else if (token.is("*")) {
    add_prefix(Kind::dereference, token);
  } else if (token.is("~") || token.is("!")) {
    extension(token, "the operator " + quoted(token.text));
    add_prefix(token.is("~") ? Kind::complement : Kind::logical_not, token);
  } else {
    return false;
  }
  return true;
}

void Builder::cast(const Token& /*last*/) { add_prefix(Kind::cast, *type_token_, value_type()); }

bool Builder::binary_operator(const Token& token) {
  if (token.kind != Token::Kind::symbol) return false;
  const auto* const found = std::ranges::find(binary_operators, token.value, &BinaryOperator::spelling);
  if (found == binary_operators.end()) return false;
  if (!found->is_plain) extension(token, "the operator " + quoted(token.text));

  Waiting waiting{{.kind = Kind::binary, .op = found->op, .position = token.position}, found->precedence};
  if (is_comparison(waiting.instruction)) {
    for (auto outer = operators_.rbegin(); strict_ && outer->precedence != 0; ++outer) {
      if (is_comparison(outer->instruction)) extension(token, "a chain of comparisons");
    }
  }
  flush_operators(found->precedence);
  if (found->op >= Operator::logical_and) {
    waiting.short_circuit = code_.size();
    waiting.calls_before = calls_;
    emit(Kind::short_circuit, token).op = found->op;
  }
  operators_.push_back(waiting);
  return true;
}

void Builder::begin_call(const Token& parenthesis) {
  open_tokens_.push_back(&before(parenthesis));
  emit(Kind::begin_call, before(parenthesis));
}

void Builder::end_call(const Token& parenthesis) {
  const Token& name = *open_tokens_.back();
  open_tokens_.pop_back();
  if (name.is("switch") && after(parenthesis).is("{")) refuse_token(name, "a statement");
  emit(Kind::call, name);
  ++calls_;
}

void Builder::begin_subscript(const Token& bracket) {
  extension(bracket, "a subscript");
  open_tokens_.push_back(&bracket);
}

void Builder::end_subscript(const Token& /*bracket*/) {
  emit(Kind::subscript, *open_tokens_.back());
  emit(Kind::dereference, *open_tokens_.back());
  open_tokens_.pop_back();
}

void Builder::member(const Token& name) {
  extension(before(name), "the operator '->'");
  emit(Kind::member, name);
  emit(Kind::dereference, before(name));
}

void Builder::size_of_type(const Token& parenthesis) {
  if (type_token_->is("struct") && stars_ == 0) {
    emit(Kind::struct_size, *type_token_).type = type_;
  } else {
    emit(Kind::number, parenthesis).number = program_.types.size_of(value_type());
  }
}

void Builder::size_of_expression(const Token& keyword) {
  refuse_construct(keyword.position, "'sizeof' of anything but a type of C* in parentheses");
}

void Builder::procedure_name(const Token& token) {
  if (program_.procedures.empty() || !program_.procedures.back().has_body || program_.procedures.back().end) {
    throw SourceError(token.position, "__func__ has no meaning outside a procedure");
  }
  emit(Kind::string, token).number = program_.strings.size();
  program_.strings.emplace_back(program_.procedures.back().name);
}

}  // namespace brainscan::frontends::cstar
