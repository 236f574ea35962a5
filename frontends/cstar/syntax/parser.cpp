#include "frontends/cstar/syntax/parser.hpp"

#include <boost/spirit/home/x3.hpp>

#include "frontends/cstar/syntax/builder.hpp"
#include "frontends/cstar/syntax/errors.hpp"

// The grammar, over tokens. It never backtracks over an action, and it recurses only where the source nests.
namespace brainscan::frontends::cstar {
namespace {

namespace x3 = boost::spirit::x3;
using Kind = Instruction::Kind;

/// A parser without an attribute, from a function of the builder and the next token that may advance past that token.
template <class Match>
struct Primitive : x3::parser<Primitive<Match>> {
  using attribute_type = x3::unused_type;
  static constexpr bool has_attribute = false;

  constexpr explicit Primitive(Match function) : match(function) {}

  template <class Context, class RuleContext, class Attribute>
  bool parse(const Token*& next, const Token* const& /*last*/, const Context& context, RuleContext& /*rule*/,
             Attribute& /*attribute*/) const {
    return match(x3::get<Builder>(context), next);
  }

  Match match;
};

constexpr bool advance_if(bool matches, const Token*& next) {
  if (matches) ++next;
  return matches;
}

constexpr auto operator""_t(const char* text, std::size_t size) {
  return Primitive([spelling = packed({text, size})](Builder&, const Token*& next) {
    return advance_if(next->value == spelling && next->kind <= Token::Kind::symbol, next);
  });
}

constexpr auto any(Token::Kind kind) {
  return Primitive([kind](Builder&, const Token*& next) { return advance_if(next->kind == kind, next); });
}

/// A symbol without which the program is wrong.
constexpr auto need(std::string_view symbol) {
  return Primitive([symbol](Builder&, const Token*& next) {
    if (!next->is(symbol)) refuse_token(*next, quoted(symbol));
    return advance_if(true, next);
  });
}

/// Hands the token that was matched last to the builder.
constexpr auto act(void (Builder::*action)(const Token&)) {
  return Primitive([action](Builder& builder, const Token*& next) { return (builder.*action)(next[-1]), true; });
}

/// Takes the next token if the builder does.
constexpr auto offer(bool (Builder::*accepts)(const Token&)) {
  return Primitive(
      [accepts](Builder& builder, const Token*& next) { return advance_if((builder.*accepts)(*next), next); });
}

constexpr auto emit(Kind kind) {
  return Primitive([kind](Builder& builder, const Token*& next) { return builder.emit(kind, next[-1]), true; });
}

constexpr auto extension(std::string_view construct) {
  return Primitive(
      [construct](Builder& builder, const Token*& next) { return builder.extension(next[-1], construct), true; });
}

constexpr auto expected(std::string_view what) {
  return Primitive([what](Builder&, const Token*& next) -> bool { refuse_token(*next, what); });
}

template <class Parser>
constexpr auto must(const Parser& parser, std::string_view what) {
  return parser | expected(what);
}

const x3::rule<class TypeRule> type = "type";
const x3::rule<class DimensionsRule> dimensions = "dimensions";
const x3::rule<class PrimaryRule> primary = "primary";
const x3::rule<class ExpressionRule> expression = "expression";
const x3::rule<class SimpleRule> simple = "simple";
const x3::rule<class LocalRule> local = "local";
const x3::rule<class IfRule> if_statement = "if_statement";
const x3::rule<class LoopRule> loop = "loop";
const x3::rule<class StatementRule> statement = "statement";
const x3::rule<class BodyRule> body = "body";
const x3::rule<class ItemsRule> items = "items";
const x3::rule<class ProcedureRule> procedure = "procedure";
const x3::rule<class ProgramRule> program = "program";

constexpr auto name = any(Token::Kind::name);
constexpr auto number = any(Token::Kind::number);
constexpr auto end = any(Token::Kind::end);

const auto type_def = ((+any(Token::Kind::type_word) >> act(&Builder::plain_type)) |
                       ("void"_t >> act(&Builder::plain_type)) | ("struct"_t >> name >> act(&Builder::struct_type))) >>
                      *("*"_t >> act(&Builder::star));

const auto dimensions_def =
    *("["_t >> (&"]"_t | must(number, "a literal as the array's size")) >> act(&Builder::dimension) >> need("]"));

const auto call = name >> "("_t >> act(&Builder::begin_call) >>
                  -(!")"_t >> (expression >> emit(Kind::argument)) % ","_t) >> need(")") >> act(&Builder::end_call);

const auto size_of = "sizeof"_t >>
                     (("("_t >> type >> need(")") >> act(&Builder::size_of_type)) | act(&Builder::size_of_expression));

const auto primary_def = (number >> emit(Kind::number)) | call | (name >> emit(Kind::variable)) |
                         ("("_t >> expression >> need(")")) | (any(Token::Kind::string) >> emit(Kind::string)) |
                         ("__func__"_t >> act(&Builder::procedure_name)) | size_of | expected("an expression");

const auto prefix = offer(&Builder::prefix_operator) | ("("_t >> type >> act(&Builder::cast) >> need(")"));

const auto postfix =
    ("["_t >> act(&Builder::begin_subscript) >> expression >> need("]") >> act(&Builder::end_subscript)) |
    ("->"_t >> must(name, "a name") >> act(&Builder::member));

// The builder applies the precedences, so that a chain of operators, however long, is a loop here.
const auto expression_def = act(&Builder::begin_expression) >>
                            (*prefix >> primary >> *postfix) % offer(&Builder::binary_operator) >>
                            act(&Builder::end_expression);

const auto simple_def = &(name | "*"_t | "("_t) >> act(&Builder::begin_step) >> expression >>
                        (("="_t >> act(&Builder::begin_assignment) >> expression >> act(&Builder::end_assignment)) |
                         act(&Builder::call_statement));

const auto declarator = must(name, "a name") >> act(&Builder::declared_name) >> dimensions;

const auto local_def = type >> declarator >> act(&Builder::local) >>
                       -("="_t >> act(&Builder::initialise_local) >> expression >> act(&Builder::end_assignment));

const auto condition = emit(Kind::begin_step) >> need("(") >> expression >> need(")") >> emit(Kind::test);

const auto if_statement_def = "if"_t >> emit(Kind::begin_if) >> condition >> body >>
                              *("else"_t >> "if"_t >> emit(Kind::otherwise) >> condition >> body) >>
                              -("else"_t >> emit(Kind::otherwise) >> body) >> emit(Kind::end_if);

const auto loop_body = emit(Kind::loop_body) >> body >> emit(Kind::end_loop);

const auto for_loop = offer(&Builder::for_keyword) >> "("_t >> emit(Kind::open_scope) >> -(local | simple) >>
                      need(";") >> emit(Kind::begin_loop) >> act(&Builder::begin_step) >>
                      ((&";"_t >> act(&Builder::missing_condition)) | expression) >> emit(Kind::test) >> need(";") >>
                      -simple >> need(")") >> loop_body >> emit(Kind::close_scope);

const auto loop_def = ("while"_t >> emit(Kind::begin_loop) >> condition >> loop_body) | for_loop;

const auto jump = ("return"_t >> act(&Builder::begin_return) >> (&";"_t | expression) >> act(&Builder::end_return)) |
                  ("break"_t >> &";"_t >> extension("'break'") >> emit(Kind::break_loop)) |
                  ("continue"_t >> &";"_t >> extension("'continue'") >> emit(Kind::continue_loop));

const auto statement_def = if_statement | loop | ((jump | simple) >> need(";")) |
                           (";"_t >> extension("an empty statement")) | expected("a statement");

const auto block = "{"_t >> emit(Kind::open_scope) >> items >> emit(Kind::close_scope);

const auto body_def = act(&Builder::nest) >> (block | statement) >> act(&Builder::unnest);

const auto items_def = *(!("}"_t | end) >>
                         ((local >> need(";")) | (&"{"_t >> act(&Builder::bare_block) >> body) | statement)) >>
                       need("}");

const auto parameter = must(type, "a type") >> -name >> act(&Builder::declared_name) >> dimensions >>
                       act(&Builder::parameter);

const auto parameters =
    &")"_t | ("void"_t >> &")"_t >> extension("'void' as a parameter list")) |
    (parameter >> *(","_t >> !"..."_t >> parameter) >> -(","_t >> "..."_t >> act(&Builder::variadic)));

const auto procedure_def = "("_t >> act(&Builder::begin_procedure) >> parameters >> need(")") >>
                           (";"_t | ("{"_t >> act(&Builder::begin_body) >> items >> act(&Builder::end_body)) |
                            expected("'{' or ';'"));

const auto global = dimensions >> act(&Builder::global) >>
                    -("="_t >> act(&Builder::begin_initialiser) >> expression >> act(&Builder::end_initialiser)) >>
                    need(";");

const auto struct_members = "{"_t >> act(&Builder::begin_struct) >>
                            *(type >> declarator >> act(&Builder::struct_member) >> need(";")) >> need("}") >>
                            need(";");

const auto program_def = *(("struct"_t >> name >> &("{"_t | ";"_t) >> act(&Builder::struct_type) >>
                            (";"_t | struct_members)) |
                           (type >> must(name, "a name") >> act(&Builder::declared_name) >> (procedure | global)) |
                           (";"_t >> extension("an empty declaration"))) >>
                         must(end, "a declaration");

BOOST_SPIRIT_DEFINE(type, dimensions, primary, expression, simple, local, if_statement, loop, statement, body, items,
                    procedure, program)

}  // namespace

Program parse(const Source& source) {
  Tokens scanned = scan(source);
  Builder builder(std::move(scanned.strings), source.strict);
  const Token* next = scanned.tokens.data() + 1;
  const Token* const last = scanned.tokens.data() + scanned.tokens.size();
  x3::parse(next, last, x3::with<Builder>(builder)[program]);
  return std::move(builder).finish();
}

}  // namespace brainscan::frontends::cstar
