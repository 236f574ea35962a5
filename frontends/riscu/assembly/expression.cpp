#include "frontends/riscu/assembly/expression.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "ir/op.hpp"

namespace brainscan::frontends::riscu {
namespace {

using ir::Op;
using ir::Word;

struct Infix {
  Token text;
  int precedence = 0;
  Word (*apply)(Word, Word) = nullptr;
};

template <Op Operator>
Word plain(Word a, Word b) {
  return ir::apply(Operator, a, b, ir::word_width);
}

/// To the GNU assembler, a comparison that holds is -1.
template <class Comparison>
Word compared(Word a, Word b) {
  return Comparison{}(static_cast<std::int64_t>(a), static_cast<std::int64_t>(b)) ? ~Word{0} : 0;
}

/// A relocation such as `%lo` takes all that follows it, whatever its brackets enclose.
constexpr int relocation_precedence = 1, prefix_precedence = 8;
constexpr auto infixes = std::to_array<Infix>({
    {"||", 2, [](Word a, Word b) -> Word { return a != 0 || b != 0 ? 1 : 0; }},
    {"&&", 3, [](Word a, Word b) -> Word { return a != 0 && b != 0 ? 1 : 0; }},
    {"==", 4, compared<std::equal_to<>>},
    {"!=", 4, compared<std::not_equal_to<>>},
    {"<>", 4, compared<std::not_equal_to<>>},
    {"<", 4, compared<std::less<>>},
    {"<=", 4, compared<std::less_equal<>>},
    {">", 4, compared<std::greater<>>},
    {">=", 4, compared<std::greater_equal<>>},
    {"+", 5, plain<Op::add>},
    {"-", 5, plain<Op::sub>},
    {"&", 6, plain<Op::bit_and>},
    {"|", 6, plain<Op::bit_or>},
    {"^", 6, plain<Op::bit_xor>},
    {"!", 6, [](Word a, Word b) { return a | ~b; }},
    {"*", 7, plain<Op::mul>},
    {"/", 7, plain<Op::sdiv>},
    {"%", 7, plain<Op::srem>},
    {"<<", 7, plain<Op::shl>},
    {">>", 7, plain<Op::lshr>},
});

constexpr std::array<Token, 5> relocations{"hi", "lo", "pcrel_hi", "pcrel_lo", "got_pcrel_hi"};

Word number(const Pass& pass, Token token) {
  const char letter = token.size() > 1 && token[0] == '0' ? static_cast<char>(token[1] | ' ') : '\0';
  const bool is_octal = letter != '\0' && !pass.platform().is_venus();
  const int base = letter == 'x' ? 16 : letter == 'b' ? 2 : is_octal ? 8 : 10;
  Token digits = token.substr(base == 16 || base == 2 ? 2 : 0);
  // C's suffixes, which constants from headers have, mean nothing.
  digits = digits.substr(0, digits.find_last_not_of("uUlL") + 1);
  Word value = 0;
  const auto [stop, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value, base);
  if (error == std::errc::result_out_of_range) pass.fail(token, "this number does not fit in 64 bits");
  if (error != std::errc{} || stop != digits.data() + digits.size()) {
    pass.fail(token, fmt::format("'{}' is not a number", token));
  }
  // RARS reads what fits as one of Java's `int`s, also in a 64-bit program.
  return pass.platform().is_rars() && base != 10 && value <= ir::all_ones(32) ? ir::as_signed(value, 32) : value;
}

/// Dijkstra's shunting yard, whose stacks are on the heap however deep the brackets go.
class Evaluator {
 public:
  explicit Evaluator(Pass& pass) : pass_(pass) {}

  Word run(Operand tokens) {
    if (tokens.empty()) pass_.fail({}, "an operand is missing");
    bool wants_value = true;
    for (std::size_t index = 0; index < tokens.size(); ++index) {
      if (!wants_value) {
        wants_value = take_after_value(tokens[index]);
      } else if (tokens[index] == "%" && index + 1 < tokens.size()) {
        take_relocation(tokens[++index]);
      } else {
        wants_value = take_before_value(tokens[index]);
      }
    }
    if (wants_value) pass_.fail(tokens.back(), "expected a value after this");
    reduce(1);
    if (!pending_.empty()) pass_.fail(pending_.back().text, "this bracket is never closed");
    return values_.back();
  }

 private:
  /// These two tell whether a value must follow.
  bool take_before_value(Token token) {
    if (token == "(" || token == "-" || token == "+" || token == "~" || token == "!") {
      pending_.push_back({token, token == "(" ? 0 : prefix_precedence});
      return true;
    }
    values_.push_back(value_of(token));
    return false;
  }

  bool take_after_value(Token token) {
    if (token == ")") {
      reduce(1);
      if (pending_.empty()) pass_.fail(token, "this bracket closes nothing");
      pending_.pop_back();
      return false;
    }
    const auto* const infix = std::ranges::find(infixes, token, &Infix::text);
    if (infix == infixes.end()) pass_.fail(token, "expected a comma or an operator before this");
    reduce(infix->precedence);
    pending_.push_back({token, infix->precedence, infix->apply});
    return true;
  }

  void take_relocation(Token name) {
    if (std::ranges::count(relocations, name) == 0) pass_.fail(name, fmt::format("%{} is not supported", name));
    pending_.push_back({name, relocation_precedence});
  }

  Word value_of(Token token) {
    if (is_symbol(token)) return pass_.value_of(token);
    if (is_word(token)) return number(pass_, token);
    const std::string bytes = token.front() == '\'' ? unquoted(pass_, token) : "";
    if (bytes.size() != 1) pass_.fail(token, "expected a number or a name");
    return static_cast<std::uint8_t>(bytes.front());
  }

  void reduce(int least_precedence) {
    for (; !pending_.empty() && pending_.back().precedence >= least_precedence; pending_.pop_back()) {
      const Infix& top = pending_.back();
      const Word last = values_.back();
      if (top.apply == nullptr) {
        values_.back() = with_prefix(top.text, last);
        continue;
      }
      values_.pop_back();
      if (last == 0 && (top.text == "/" || top.text == "%")) pass_.complain(top.text, "division by zero");
      values_.back() = top.apply(values_.back(), last);
    }
  }

  Word with_prefix(Token prefix, Word value) {
    if (prefix == "hi") return high_part(value);
    if (prefix == "lo") return low_part(value);
    if (prefix == "pcrel_hi") return high_part(pass_.note_distance_to(value));
    if (prefix == "got_pcrel_hi") return high_part(pass_.note_distance_to(offset_table_entry(value)));
    if (prefix == "pcrel_lo") return low_part(pass_.distance_noted_at(value, prefix));
    if (prefix == "!") return value == 0 ? 1 : 0;
    return prefix == "-" ? -value : prefix == "~" ? ~value : value;
  }

  /// Position-independent code loads a symbol's address from the global offset table.
  Word offset_table_entry(Word address) {
    const Pass::Mode outer = pass_.mode;
    pass_.enter({".got", Section::Group::constants});
    pass_.emit_zeros(pass_.padding_to(pass_.width() / 8));
    const Word entry = pass_.here();
    pass_.emit(address, pass_.width() / 8);
    pass_.mode = outer;
    return entry;
  }

  Pass& pass_;
  std::vector<Word> values_;
  std::vector<Infix> pending_;  ///< Also prefixes, and open brackets with precedence 0.
};

/// Takes up to `most` digits from the start of `rest`. Only the value's lowest bits count.
unsigned take_digits(Token& rest, unsigned base, std::size_t most) {
  unsigned value = 0;
  for (; most > 0 && !rest.empty(); --most, rest.remove_prefix(1)) {
    unsigned digit = 0;
    // The GNU assembler takes 8 and 9 for octal digits.
    if (std::from_chars(rest.data(), rest.data() + 1, digit, base == 16 ? 16 : 10).ec != std::errc{}) break;
    value = value * base + digit;
  }
  return value;
}

std::string in_utf8(unsigned code) {
  const auto byte = [](unsigned lead, unsigned bits) { return static_cast<char>(lead | (bits & 0x3FU)); };
  if (code < 0x80) return {static_cast<char>(code)};
  if (code < 0x800) return {byte(0xC0, code >> 6U), byte(0x80, code)};
  return {byte(0xE0, code >> 12U), byte(0x80, code >> 6U), byte(0x80, code)};
}

/// Reads what follows a backslash, and removes it from `rest`. An unknown letter stands for itself.
std::string take_escape(const Platform& platform, Token& rest, bool is_character) {
  const char first = rest.front();
  // In a string of RARS, `\0` is the only escape with digits.
  const bool has_digits = !platform.is_rars() || is_character;
  if (has_digits && is_decimal(rest.substr(0, 1))) return {static_cast<char>(take_digits(rest, 8, 3))};
  rest.remove_prefix(1);
  if (has_digits && (first | ' ') == 'x') return {static_cast<char>(take_digits(rest, 16, rest.size()))};
  if (platform.is_simulator() && first == 'u') return in_utf8(take_digits(rest, 16, 4));
  constexpr std::string_view letters = "0bfnrtv", meanings("\0\b\f\n\r\t\v", letters.size());
  const std::size_t found = platform.is_rars() && first == 'v' ? letters.npos : letters.find(first);
  return {found != letters.npos ? meanings[found] : first};
}

}  // namespace

Word evaluate(Pass& pass, Operand expression) { return Evaluator(pass).run(expression); }

std::string unquoted(const Pass& pass, Token literal) {
  const bool is_character = !is_string(literal);
  // A character's closing quote may be left out.
  const bool is_closed = !is_character || (literal.size() > 2 && literal.ends_with('\'') && literal != "'\\'");
  std::string bytes;
  for (Token rest = literal.substr(1, literal.size() - (is_closed ? 2 : 1)); !rest.empty();) {
    const char first = rest.front();
    rest.remove_prefix(1);
    if (first == '\\' && !rest.empty()) {
      bytes += take_escape(pass.platform(), rest, is_character);
    } else {
      bytes += first;
    }
  }
  return bytes;
}

}  // namespace brainscan::frontends::riscu
