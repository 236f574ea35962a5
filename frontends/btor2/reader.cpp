#include "frontends/btor2/reader.hpp"

#include <algorithm>
#include <boost/multiprecision/cpp_int.hpp>
#include <boost/spirit/home/x3.hpp>
#include <cstring>

namespace brainscan::frontends::btor2 {
namespace {

namespace x3 = boost::spirit::x3;

const auto blank = x3::lit(' ') | '\t' | '\r';
const auto separator = blank | '\n' | ';' | x3::eoi;

/// Most of a rotor model is comments, and the library's search passes them many times faster than a parser does.
const char* end_of_line(const char* next, const char* last) {
  const void* const found = std::memchr(next, '\n', static_cast<std::size_t>(last - next));
  return found != nullptr ? static_cast<const char*>(found) : last;
}

std::string shown(std::string_view field) {
  constexpr std::size_t longest = 40;
  return "'" + std::string(field.substr(0, longest)) + (field.size() > longest ? "...'" : "'");
}

template <unsigned Base>
bool parses_as_word(std::string_view digits, ir::Word& word) {
  const char* first = digits.data();
  return x3::parse(first, first + digits.size(), x3::uint_parser<ir::Word, Base>{} >> x3::eoi, word);
}

/// Without leading zeros. The digits are valid.
ir::Bits wide_bits(std::string_view digits, unsigned base) {
  digits.remove_prefix(std::min(digits.find_first_not_of('0'), digits.size() - 1));
  const boost::multiprecision::cpp_int number((base == 16 ? "0x" : "") + std::string(digits));
  ir::Bits bits;
  boost::multiprecision::export_bits(number, std::back_inserter(bits), 1);
  for (char& bit : bits) bit = bit != 0 ? '1' : '0';
  return bits;
}

}  // namespace

Reader::Reader(std::string_view text)
    : first_(text.data()), next_(first_ + ir::byte_order_mark_size(text)), last_(first_ + text.size()), field_(next_) {}

bool Reader::begin_line() {
  while (x3::parse(next_, last_, *(blank | '\n')) && x3::parse(next_, last_, ';')) {
    const std::string_view comment(next_, end_of_line(next_, last_));
    // Taken for one comment, the lines behind it could hide a `bad`.
    const std::size_t early_return = comment.substr(0, comment.find_last_not_of(" \t\r") + 1).find('\r');
    if (early_return != std::string_view::npos) {
      field_ = next_ + early_return;
      refuse("a line ends in CR alone; save the file with LF or CRLF");
    }
    next_ += comment.size();
  }
  return next_ != last_;
}

std::string_view Reader::end_line() {
  const std::string_view symbol = any_word();
  if (!symbol.empty() && !any_word().empty()) refuse("expected the end of the line after the symbol " + shown(symbol));
  return symbol;
}

template <class Parser, class Attribute>
bool Reader::field(const Parser& parser, Attribute& attribute) {
  x3::parse(next_, last_, *blank);
  field_ = next_;
  const char* end = next_;
  if (!x3::parse(end, last_, parser, attribute) || !x3::parse(end, last_, &separator)) return false;
  next_ = end;
  return true;
}

std::string_view Reader::any_word() {
  field(*(x3::char_ - separator), x3::unused);
  return {field_, next_};
}

void Reader::refuse_field(std::string_view what) {
  const std::string_view found = any_word();
  refuse("expected " + std::string(what) + (found.empty() ? " before the end of the line" : ", not " + shown(found)));
}

std::string_view Reader::word(std::string_view what) {
  const std::string_view found = any_word();
  if (found.empty()) refuse_field(what);
  return found;
}

const Keyword& Reader::keyword() {
  static const auto by_name = [] {
    x3::symbols<const Keyword*> symbols;
    for (const Keyword& keyword : keywords()) symbols.add(keyword.name, &keyword);
    return symbols;
  }();
  const Keyword* found = nullptr;
  if (!field(by_name, found)) refuse_field("a keyword of BTOR2");
  return *found;
}

std::int64_t Reader::integer(std::string_view what) {
  // With at most 18 digits, nothing overflows.
  std::int64_t value = 0;
  if (!field(x3::int_parser<std::int64_t, 10, 1, 18>{}, value)) refuse_field(what);
  return value;
}

ir::Width Reader::number(std::string_view what, ir::Width least, ir::Width greatest) {
  const std::int64_t value = integer(what);
  if (value < least || value > greatest) {
    refuse("expected " + std::string(what) + " from " + std::to_string(least) + " to " + std::to_string(greatest));
  }
  return static_cast<ir::Width>(value);
}

ir::Term Reader::constant(ir::Terms& terms, ir::Width width, unsigned base) {
  const std::string_view text = word("a constant");
  const bool is_negative = base == 10 && text.starts_with('-');
  const std::string_view digits = text.substr(is_negative ? 1 : 0);
  const std::string_view valid = base == 2 ? "01" : base == 10 ? "0123456789" : "0123456789abcdefABCDEF";
  if (digits.empty() || digits.find_first_not_of(valid) != std::string_view::npos) {
    refuse(shown(text) + " is no number in base " + std::to_string(base));
  }
  if (base == 2) {
    if (digits.size() != width) refuse("expected " + std::to_string(width) + " binary digits");
    return terms.constant(ir::Bits(digits));
  }
  const auto refuse_size = [&] { refuse(shown(text) + " does not fit in " + std::to_string(width) + " bits"); };
  ir::Term magnitude;
  if (ir::Word small = 0; base == 10 ? parses_as_word<10>(digits, small) : parses_as_word<16>(digits, small)) {
    if (small > ir::all_ones(width)) refuse_size();
    magnitude = terms.constant(small, width);
  } else {
    // Converting takes quadratic time, so a number that is plainly too long is refused first.
    if (digits.size() - digits.find_first_not_of('0') > width) refuse_size();
    const ir::Bits bits = wide_bits(digits, base);
    if (bits.size() > width) refuse_size();
    magnitude = terms.constant(ir::Bits(width - bits.size(), '0') + bits);
  }
  return is_negative ? terms.neg(magnitude) : magnitude;
}

}  // namespace brainscan::frontends::btor2
