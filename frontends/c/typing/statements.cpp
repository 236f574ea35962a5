#include "frontends/c/typing/statements.hpp"

#include <algorithm>
#include <utility>

#include "frontends/c/typing/builder.hpp"

namespace brainscan::frontends::c {

void Statements::restore(const Checkpoint& point) {
  procedure_ = point.procedure;
  blocks_.resize(point.blocks);
  constructs_.resize(point.constructs);
  marks_.resize(std::min(marks_.size(), point.marks));
}

void Statements::begin_procedure(Procedure& procedure, Operand lengths) {
  procedure_ = &procedure;
  blocks_.push_back(&procedure.body);
  labels_.clear();
  free_temporaries_.clear();
  used_temporaries_.clear();
  if (lengths != nullptr) add({.position = procedure.position, .expression = lengths});
}

void Statements::end_procedure(const Token& brace) {
  for (const auto& [name, label] : labels_) {
    if (!label.is_placed && !context_.excused.contains(name))
      context_.report({label.first_use, "the label " + in_quotes(name) + " is not defined"});
  }
  procedure_->end = brace.position;
  add({.kind = Statement::Kind::leave, .position = brace.position});
  blocks_.pop_back();
  procedure_ = nullptr;
  builder_.scopes.close();
}

bool Statements::is_at_start() const { return procedure_->body.empty() && builder_.scopes.depth() == 1; }

void Statements::add(Statement statement) {
  if (blocks_.empty()) throw SourceError(statement.position, "outside a procedure, this must be a constant");
  statement.scope = builder_.scopes.innermost();
  blocks_.back()->push_back(statement);
  if (blocks_.size() > 1) return;
  free_temporaries_.insert(free_temporaries_.end(), used_temporaries_.begin(), used_temporaries_.end());
  used_temporaries_.clear();
}

void Statements::add_step(Operand expression, ir::Position position) {
  add({.is_step = true, .position = position, .expression = expression});
}

Object* Statements::hidden_object(const Type* type, ir::Position position) {
  Object* const object = context_.nodes.new_object(
      {.type = type,
       .position = position,
       .storage = procedure_ == nullptr ? Object::Storage::lasting : Object::Storage::automatic});
  if (procedure_ != nullptr) builder_.scopes.bring_to_life(*object);
  return object;
}

Object* Statements::temporary(const Type* type) {
  const auto found = std::ranges::find(free_temporaries_, type, &Object::type);
  if (found == free_temporaries_.end())
    return used_temporaries_.emplace_back(
        context_.nodes.new_object({.type = type, .storage = Object::Storage::temporary}));
  used_temporaries_.push_back(*found);
  free_temporaries_.erase(found);
  return used_temporaries_.back();
}

void Statements::open_scope(const Token& /*token*/) { builder_.scopes.open(); }

void Statements::close_scope(const Token& /*token*/) { builder_.scopes.close(); }

void Statements::begin_block(const Token& brace) {
  if (procedure_ == nullptr) throw SourceError(brace.position, "statements can only stand within a procedure");
  procedure_->blocks.push_back(blocks_.emplace_back(&context_.program.blocks.emplace_back()));
  builder_.scopes.open();
}

Operand Statements::end_block(ir::Position position) {
  std::vector<Statement>& statements = *blocks_.back();
  Operand result = nullptr;
  if (!statements.empty() && statements.back().kind == Statement::Kind::evaluate && statements.back().is_step &&
      statements.back().expression->type->is_scalar() && !statements.back().expression->is_place()) {
    result = std::exchange(statements.back().expression, nullptr);
    statements.back().is_step = false;
  }
  blocks_.pop_back();
  builder_.scopes.close();
  Expression* const made = context_.nodes.make(
      Expression::Kind::block, result == nullptr ? context_.types.none : result->type, position, nullptr, result);
  made->statements = &statements;
  return made;
}

// Labels and jumps.

Label Statements::new_label() {
  procedure_->scopes.push_back(nullptr);
  return static_cast<Label>(procedure_->scopes.size() - 1);
}

void Statements::place(Label label) {
  procedure_->scopes[label] = builder_.scopes.innermost();
  add({.kind = Statement::Kind::label, .target = label});
}

void Statements::jump(Label target, bool is_step, ir::Position position) {
  add({.kind = Statement::Kind::jump, .is_step = is_step, .position = position, .target = target});
}

void Statements::branch(Label target, Label otherwise) {
  const ir::Position position = take_mark();
  const Operand condition = builder_.expressions.take();
  add({Statement::Kind::branch, true, position, context_.rules->scalar(condition, condition->position), nullptr, target,
       otherwise});
}

Statements::NamedLabel& Statements::named_label(const Token& name) {
  procedure_->has_named_labels = true;
  const auto [entry, is_new] = labels_.try_emplace(name.text);
  if (is_new) entry->second = {new_label(), name.position};
  return entry->second;
}

void Statements::label(const Token& colon) {
  NamedLabel& named = named_label(before(colon));
  if (std::exchange(named.is_placed, true))
    throw SourceError(before(colon).position, "the label " + in_quotes(before(colon).text) + " is defined twice");
  place(named.label);
}

/// It takes a step, so that no loop goes round without one.
void Statements::go_to(const Token& name) { jump(named_label(name).label, true, before(name).position); }

Statements::Construct& Statements::innermost(std::initializer_list<Construct::Kind> kinds, const Token& keyword,
                                             std::string_view what) {
  const auto found = std::find_if(constructs_.rbegin(), constructs_.rend(), [&](const Construct& construct) {
    return std::ranges::count(kinds, construct.kind) > 0;
  });
  if (found == constructs_.rend())
    throw SourceError(keyword.position, in_quotes(keyword.text) + " is outside " + std::string(what));
  return *found;
}

void Statements::leave_construct(const Token& keyword) {
  context_.dialect.note_extension(keyword.position, in_quotes(keyword.text));
  using enum Construct::Kind;
  jump(keyword.is("break") ? innermost({loop, selection}, keyword, "a loop").end
                           : innermost({loop}, keyword, "a loop").next_round);
}

// Simple statements.

void Statements::mark_next(const Token& before) { marks_.push_back(&after(before)); }

void Statements::mark(const Token& keyword) { marks_.push_back(&keyword); }

ir::Position Statements::take_mark() {
  const ir::Position position = marks_.back()->position;
  marks_.pop_back();
  return position;
}

Statement Statements::take_expression(const Token& last) {
  const Token& first = *marks_.back();
  const Operand given = builder_.expressions.pop();
  using enum Expression::Kind;
  const bool is_call = (given->kind == call || given->kind == intrinsic || given->kind >= comma) && !first.is("(");
  if (!context_.dialect.is_c() && given->kind != assign && !is_call) {
    refuse_if_foreign(first.position, first.text);
    if (!after(last).is(";")) refuse_token(after(last), "'='", Language::cstar);
    refuse_construct(first.position, "a statement that neither assigns nor calls");
  }
  return {.is_step = true, .position = take_mark(), .expression = context_.nodes.value(given)};
}

void Statements::expression(const Token& last) { add(take_expression(last)); }

void Statements::return_value(const Token& /*last*/) {
  const ir::Position position = take_mark();
  const Operand value = builder_.expressions.take();
  const Type* const result = procedure_->type->target;
  if (context_.dialect.is_c() && result->is_void() && !value->type->is_void())
    context_.warn(position, "a procedure that gives nothing returns a value");
  add({Statement::Kind::leave, true, position, context_.rules->assigned(result, value, position)});
}

void Statements::return_nothing(const Token& keyword) {
  if (!context_.dialect.is_c()) expect_type(context_, procedure_->type->target, context_.types.none, keyword.position);
  add({Statement::Kind::leave, true, keyword.position});
}

// Compound statements. Each is a scope, for the hidden objects of its conditions.

void Statements::end_construct() {
  builder_.scopes.close();
  const Construct& construct = constructs_.back();
  if (construct.otherwise) place(*construct.otherwise);
  place(construct.end);
  constructs_.pop_back();
}

void Statements::begin_if(const Token& /*keyword*/) {
  builder_.scopes.open();
  constructs_.push_back({.end = new_label()});
}

void Statements::if_condition(const Token& /*last*/) {
  const Label then = new_label();
  constructs_.back().otherwise = new_label();
  branch(then, *constructs_.back().otherwise);
  place(then);
}

void Statements::otherwise(const Token& /*keyword*/) {
  jump(constructs_.back().end);
  place(*std::exchange(constructs_.back().otherwise, std::nullopt));
}

void Statements::end_if(const Token& /*last*/) { end_construct(); }

bool Statements::for_keyword(const Token& token) {
  if (!token.is("for") || !after(token).is("(") || builder_.scopes.find(Scopes::procedures, "for") != nullptr)
    return false;
  context_.dialect.note_extension(token.position, "a for loop");
  return true;
}

void Statements::begin_loop(const Token& /*last*/) {
  constructs_.push_back(
      {.kind = Construct::Kind::loop, .end = new_label(), .head = new_label(), .next_round = new_label()});
  place(constructs_.back().head);
  builder_.scopes.open();
}

void Statements::missing_condition(const Token& semicolon) {
  builder_.expressions.push(context_.nodes.constant(1, context_.types.plain, semicolon.position));
}

void Statements::loop_condition(const Token& /*last*/) {
  const Label body = new_label();
  branch(body, constructs_.back().end);
  place(body);
}

void Statements::loop_step(const Token& last) { constructs_.back().step = take_expression(last); }

void Statements::end_round(const Token& /*last*/) {
  place(constructs_.back().next_round);
  if (constructs_.back().step) add(*constructs_.back().step);
}

void Statements::repeat(const Token& /*last*/) {
  jump(constructs_.back().head);
  end_construct();
}

void Statements::repeat_if(const Token& /*last*/) {
  branch(constructs_.back().head, constructs_.back().end);
  end_construct();
}

void Statements::begin_switch(const Token& /*last*/) {
  const ir::Position position = take_mark();
  const Operand selector = promoted(context_, builder_.expressions.take(), position);
  const Construct& selection =
      constructs_.emplace_back(Construct{.kind = Construct::Kind::selection,
                                         .end = new_label(),
                                         .otherwise = new_label(),
                                         .selector = selector,
                                         .scope = builder_.scopes.innermost(),
                                         .cases = &context_.program.case_lists.emplace_back()});
  add({Statement::Kind::select, true, position, selector, nullptr, 0, *selection.otherwise, selection.cases});
}

void Statements::case_label(const Token& /*colon*/) {
  const Operand value = builder_.expressions.take_constant("a case");
  add_cases(value, value);
}

void Statements::case_range(const Token& /*colon*/) {
  const Operand last = builder_.expressions.take_constant("a case");
  add_cases(builder_.expressions.take_constant("a case"), last);
}

void Statements::add_cases(Operand first, Operand last) {
  constexpr ir::Word most_in_range = 256;
  const Token& keyword = *marks_.back();
  marks_.pop_back();
  Construct& selection = innermost({Construct::Kind::selection}, keyword, "a switch");
  const Type* const type = selection.selector->type;
  first = context_.nodes.convert(first, type);
  last = context_.nodes.convert(last, type);
  const ir::Word further = extended(*last) - extended(*first);
  if (further >= most_in_range ||
      context_.nodes.binary(Operator::less, last, first, keyword.position)->folded != ir::Word{0})
    refuse_unsupported(keyword.position,
                       "a range that is empty or has more than " + std::to_string(most_in_range) + " cases");
  const Label label = new_label();
  for (ir::Word index = 0; index <= further; ++index) {
    const ir::Word value = (*first->folded + index) & ir::all_ones(type->width());
    if (!selection.values.insert(value).second) throw SourceError(keyword.position, "the switch has this case twice");
    selection.cases->emplace_back(value, label);
  }
  place(label);
  if (builder_.scopes.innermost() != selection.scope) procedure_->has_named_labels = true;
}

void Statements::default_label(const Token& colon) {
  Construct& selection = innermost({Construct::Kind::selection}, before(colon), "a switch");
  if (!selection.otherwise) throw SourceError(before(colon).position, "the switch has two defaults");
  place(*std::exchange(selection.otherwise, std::nullopt));
  if (builder_.scopes.innermost() != selection.scope) procedure_->has_named_labels = true;
}

void Statements::end_switch(const Token& /*last*/) { end_construct(); }

}  // namespace brainscan::frontends::c
