#include "frontends/c/syntax/recovery.hpp"

#include "frontends/c/typing/builder.hpp"

namespace brainscan::frontends::c {
namespace {

/// The token after the item's `;` or `}`, or the brace that closes the block around it.
const Token* end_of_item(const Token* first) {
  const Token* next = first;
  for (; next->kind != Token::Kind::end && (next == first || !next->is("}")); ++next) {
    const bool is_body = next->is("{") && (next == first || next[-1].is(")") || next[-1].is("else"));
    if (next->is("{") || (next->is("(") && next[-1].is("for"))) next = closing(next);
    if (next->kind == Token::Kind::end) break;
    if ((is_body || next->is(";") || (next == first && next->is("}"))) && !next[1].is("else")) return next + 1;
  }
  return next;
}

}  // namespace

const Token* recover(Builder& builder, Skip what, const Token* first) {
  if (what == Skip::condition) {
    builder.expressions.push(builder.context.nodes.constant(0, builder.context.types.plain, first->position));
    return closing(first - 1);
  }
  const Token* const end = end_of_item(first);
  for (const Token& token : std::span(first, end)) {
    if (token.kind == Token::Kind::name) builder.context.excused.insert(token.text);
  }
  return end;
}

}  // namespace brainscan::frontends::c
