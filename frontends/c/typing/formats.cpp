#include "frontends/c/typing/formats.hpp"

#include <algorithm>
#include <boost/spirit/home/x3.hpp>

#include "frontends/c/typing/builder.hpp"
#include "frontends/c/typing/calls.hpp"

namespace brainscan::frontends::c {
namespace {

using Kind = Expression::Kind;

struct Relative {
  std::string_view name;
  std::size_t format;  ///< Which argument it is.
};

constexpr std::array<Relative, 7> relatives{
    {{"printf", 0}, {"fprintf", 1}, {"sprintf", 1}, {"snprintf", 2}, {"scanf", 0}, {"fscanf", 1}, {"sscanf", 1}}};

/// Plain text, or one `%...`.
struct Piece {
  std::string text;  ///< For %[...], the set.
  char conversion = 0;
  unsigned flags = 0;
  bool has_width_argument = false;  ///< In `scanf`, the star means that nothing is stored.
  bool has_precision_argument = false;
  unsigned width = 0;
  int precision = -1;
  Types::Rank rank = Types::of_int;

  [[nodiscard]] bool is_one_of(std::string_view conversions) const {
    return conversions.find(conversion) != std::string_view::npos;
  }
  [[nodiscard]] unsigned base() const { return is_one_of("xX") ? 16 : conversion == 'o' ? 8 : 10; }
};

std::vector<Piece> pieces_of(std::string_view format, bool scans, ir::Position position) {
  namespace x3 = boost::spirit::x3;
  using x3::char_, x3::lit;
  std::vector<Piece> pieces;
  const auto on = [&](const auto& action) {
    return [&, action](auto& context) { action(pieces.back(), _attr(context)); };
  };
  const auto set_rank = [&](Types::Rank rank) { return [&, rank](auto&) { pieces.back().rank = rank; }; };
  const auto add_text = on([](Piece& piece, char character) { piece.text += character; });
  const auto begin = x3::eps[([&](auto&) { pieces.emplace_back(); })];
  const auto number = x3::uint_parser<unsigned, 10, 1, 9>{};
  const auto flag =
      char_("-0+ #")[on([](Piece& piece, char sign) { piece.flags |= 1U << std::string_view("-0+ #").find(sign); })];
  const auto width = lit('*')[([&](auto&) { pieces.back().has_width_argument = true; })];
  const auto precision =
      lit('.')[([&](auto&) { pieces.back().precision = 0; })] >>
      -(lit('*')[([&](auto&) { pieces.back().has_precision_argument = true; })] |
        number[on([](Piece& piece, unsigned digits) { piece.precision = static_cast<int>(digits); })]);
  const auto length = lit("hh")[set_rank(Types::of_char)] | lit('h')[set_rank(Types::of_short)] |
                      (lit("ll") | x3::omit[char_("lzjtL")])[set_rank(Types::of_long)];
  const auto set = -char_('^')[add_text] >> char_[add_text] >> *(char_ - ']')[add_text] >> ']';
  const auto conversion = (char_ - '[')[on([](Piece& piece, char letter) { piece.conversion = letter; })] |
                          (lit('[')[([&](auto&) { pieces.back().conversion = '['; })] >> set);
  const auto directive = '%' >> *(x3::eps(!scans) >> flag) >> -width >>
                         -number[on([](Piece& piece, unsigned digits) { piece.width = digits; })] >> -precision >>
                         -length >> conversion;
  const char* next = format.data();
  const char* const end = next + std::min(format.find('\0'), format.size());
  x3::parse(next, end, *(&char_ >> begin >> (+(char_ - '%')[add_text] | directive)));
  if (next != end) throw SourceError(position, "the format ends in the middle of a conversion");
  for (Piece& piece : pieces) {
    if (piece.conversion == 0) continue;
    if (piece.conversion < 'A' && piece.conversion != '%')
      throw SourceError(position, "a '%' in the format starts no conversion; write %% for the sign");
    if (piece.is_one_of("aAeEfFgG")) refuse_unsupported(position, "a floating-point conversion");
    if (!piece.is_one_of(scans ? "diuxXocs[%" : "diuxXocsp%") ||
        (piece.is_one_of("cs[") && piece.rank != Types::of_int))
      refuse_unsupported(position, "the conversion " + in_quotes(std::string("%") + piece.conversion));
    if (piece.conversion == 'X') piece.flags |= 32U;
  }
  return pieces;
}

/// For %[...]: '1' for each byte that is in the set.
std::string table_of(std::string_view set) {
  const bool is_negated = set.size() > 1 && set[0] == '^';
  std::string table(256, is_negated ? '1' : '0');
  for (std::size_t index = is_negated ? 1 : 0; index < set.size(); ++index) {
    const auto first = static_cast<unsigned char>(set[index]);
    const bool is_range =
        index + 2 < set.size() && set[index + 1] == '-' && first <= static_cast<unsigned char>(set[index + 2]);
    const auto last = static_cast<unsigned char>(set[is_range ? index += 2 : index]);
    std::fill(table.begin() + first, table.begin() + last + 1, is_negated ? '0' : '1');
  }
  return table;
}

const std::string* text_of(Operand value) {
  while (value->kind == Kind::convert) value = value->operands[0];
  const Object* const object = value->is_decay ? value->operands[0]->object : nullptr;
  return object != nullptr && object->text ? &*object->text : nullptr;
}

/// A constant or the address of a whole object, which no check can fail on.
bool is_plain(Operand value) {
  while (value->kind == Kind::convert || value->kind == Kind::address) value = value->operands[0];
  return value->kind == Kind::constant || value->kind == Kind::object;
}

class FormattedCall {
 public:
  FormattedCall(Builder& builder, const Relative& relative, Operands arguments, ir::Position position)
      : builder_(builder),
        context_(builder.context),
        nodes_(context_.nodes),
        types_(context_.types),
        name_(relative.name),
        scans_(name_.ends_with("scanf")),
        format_(relative.format),
        arguments_(std::move(arguments)),
        position_(position) {}

  Operand make() && {
    const Operand format = arguments_[format_];
    // A choice of two literals is a choice of two calls, as long as that changes no order of evaluation.
    if (format->kind == Kind::conditional && (format_ == 0 || arguments_[0]->folded)) return choice_of_calls(*format);
    const std::string* const text = text_of(format);
    if (text == nullptr && (scans_ || arguments_.size() > format_ + 1))
      refuse_unsupported(format->position, "a format that is not a string literal");
    if (text != nullptr) {
      pieces_ = pieces_of(*text, scans_, format->position);
      arguments_[format_] = number(0);
    }
    for (Operand& argument : arguments_) argument = held(context_.rules->scalar(argument, argument->position));
    open_stream();
    return nodes_.comma(prologue_, scans_ ? scan() : print(text == nullptr));
  }

 private:
  Operand choice_of_calls(const Expression& format) {
    const Operand condition = held(format.operands[0]);
    for (Operand& argument : std::span(arguments_).subspan(format_ + 1)) {
      argument = held(context_.rules->scalar(argument, argument->position));
      // Each of the two calls may find that it needs no address.
      const Operand place = argument->kind == Kind::address ? argument->operands[0] : nullptr;
      if (place != nullptr && place->kind == Kind::object) ++place->object->times_addressed;
    }
    const auto with = [&](std::size_t arm) {
      arguments_[format_] = format.operands[arm];
      return formatted_call(builder_, name_, arguments_, position_);
    };
    const Operand then = with(1);
    return nodes_.comma(prologue_, nodes_.conditional(condition, then, with(2), position_));
  }

  Operand number(std::int64_t value) { return nodes_.constant(static_cast<ir::Word>(value), types_.plain, position_); }
  Operand call(std::string_view part, Operands arguments) {
    return context_.library.call(part, std::move(arguments), position_);
  }

  /// Nothing stores through it, so stores need not be told from it.
  Operand own_text(std::string text) {
    const Type* const type = types_.array_of(types_.character, text.size() + 1, position_);
    Object* const object =
        nodes_.new_object({.type = type, .storage = Object::Storage::lasting, .text = std::move(text)});
    return nodes_.value(nodes_.object(object, position_));
  }

  /// All arguments are evaluated before anything is read or written.
  Operand held(Operand argument) {
    if (argument->kind == Kind::address && argument->operands[0]->kind == Kind::element && !argument->is_decay &&
        (argument->operands[0]->operands[1]->folded != ir::Word{0} || argument->type->target->size != 1))
      argument = nodes_.address(argument->operands[0], argument->position, true);
    // What is printed may be left out, so that is not the place for the argument's own checks.
    if (argument->is_static && !is_plain(argument)) prologue_ = nodes_.comma(prologue_, argument, true);
    if (argument->is_static || (argument->kind == Kind::address && argument->operands[0]->kind == Kind::object))
      return argument;
    const Operand temporary = nodes_.object(builder_.statements.temporary(argument->type), position_);
    prologue_ = nodes_.comma(prologue_, nodes_.assign(Kind::assign, temporary, argument, position_), true);
    return nodes_.value(temporary);
  }

  Operand as_text(Operand pointer) {
    return context_.rules->cast(types_.pointer_to(types_.character), pointer, position_);
  }

  void open_stream() {
    Operand opening = nullptr;
    if (format_ == 0) {
      stream_ = number(scans_ ? 1 : 2);
    } else if (name_[0] == 'f') {
      stream_ = arguments_[0];
      opening = nodes_.intrinsic(Intrinsic::check_stream, types_.none, {stream_}, position_);
    } else {
      stream_ = number(0);
      opening = scans_ ? call("__begin_source", {as_text(arguments_[0])})
                       : call("__begin_text", {as_text(arguments_[0]), format_ == 2 ? arguments_[1] : number(-1)});
    }
    prologue_ = nodes_.comma(prologue_, opening);
    next_ = format_ + 1;
  }

  /// Null if there is none, which is a fault.
  Operand next_argument() {
    if (next_ < arguments_.size()) return arguments_[next_++];
    context_.warn(position_, "the format needs more arguments than the call has");
    return nullptr;
  }

  Operand missing_argument() {
    return nodes_.intrinsic(Intrinsic::check_argument, types_.plain, {number(0)}, position_);
  }

  struct Printing {
    Operand whole = nullptr;
    Operand faults = nullptr;  ///< What of that can fault.
    Operand item = nullptr;    ///< For a number: the call that writes it as an item.
  };

  [[nodiscard]] bool writes_items() const { return context_.source.numerals == Numerals::itemised; }

  Printing print_piece(const Piece& piece) {
    if (piece.conversion == 0 || piece.conversion == '%') {
      const std::string text = piece.conversion == 0 ? piece.text : "%";
      return {call("__put_bytes", {stream_, own_text(text), number(static_cast<std::int64_t>(text.size()))}), nullptr};
    }
    const Operand width = piece.has_width_argument ? next_argument() : number(piece.width);
    const Operand precision = piece.has_precision_argument ? next_argument() : number(piece.precision);
    const Operand value = next_argument();
    if (value == nullptr) return {missing_argument(), missing_argument()};
    if (piece.conversion == 's') {
      strings_.push_back(value);
      return {call("__print_string", {stream_, number(piece.flags), width, precision, as_text(value)}),
              call("__printed_length", {as_text(value), precision})};
    }
    if (piece.conversion == 'c')
      return {call("__print_character", {stream_, number(piece.flags), width, value}), nullptr};
    if (piece.conversion == 'p')
      return {call("__print_pointer", {stream_, number(piece.flags), width, value}), nullptr};
    const Type* const type = types_.integer(piece.rank, piece.is_one_of("di"));
    if ((type->size == word_bytes) != (value->type->size == word_bytes))
      context_.warn(position_,
                    "the format takes " + in_quotes(value->type->describe()) + " for " + in_quotes(type->describe()));
    // The upper half of a register that passes an int is zero.
    const Operand passed =
        value->type->size == word_bytes ? value : nodes_.convert(value, types_.integer(Types::of_int, false));
    const Operands arguments{stream_,
                             number(piece.flags),
                             width,
                             precision,
                             number(piece.base()),
                             number(type->is_signed ? 1 : 0),
                             nodes_.convert(passed, type)};
    return {call("__print_number", arguments), nullptr, writes_items() ? call("__print_item", arguments) : nullptr};
  }

  Operand print(bool is_format_unknown) {
    const bool is_text = name_[0] == 's';
    Operand all = is_text ? nullptr : call("__begin_printing", {});
    // What is done instead where the count of bytes is not used.
    Operand uncounted = writes_items() && !is_text ? all : number(0);
    if (is_format_unknown)
      uncounted = all = nodes_.comma(all, call("__print_format", {stream_, as_text(arguments_[format_])}));
    for (const Piece& piece : pieces_) {
      const auto [whole, faults, item] = print_piece(piece);
      all = nodes_.comma(all, whole);
      uncounted = nodes_.comma(uncounted, !writes_items() ? faults : item != nullptr ? item : whole);
    }
    for (const Operand string : is_text ? strings_ : Operands{})
      all = nodes_.comma(all, call("__check_source", {as_text(string)}));
    all = nodes_.comma(all, call("__end_printing", {stream_}));
    if (is_text || context_.source.numerals == Numerals::spelled) return all;
    return nodes_.make(Kind::print, types_.plain, position_, nullptr, all, uncounted);
  }

  /// Stores what was scanned where an argument points.
  Operand store(Operand pointer, const Type* type) {
    const Operand scanned = nodes_.value(nodes_.object(context_.library.find("__scanned")->object, position_));
    Operand place = pointer->kind == Kind::address && !pointer->is_decay ? pointer->operands[0] : nullptr;
    if (place != nullptr && place->kind == Kind::object && place->type->is_integer() &&
        place->type->size == type->size) {
      if (place->object->is_const)
        throw SourceError(place->position, "the variable " + in_quotes(place->object->name) + " is const");
      --place->object->times_addressed;  // So the variable need not be in memory.
    } else {
      if (!pointer->type->is_pointer() || pointer->type->target->size != type->size)
        context_.warn(position_, "the format takes " + in_quotes(pointer->type->describe()) + " for " +
                                     in_quotes(type->describe() + "*"));
      place = nodes_.dereference(context_.rules->cast(types_.pointer_to(type), pointer, position_), position_);
    }
    return nodes_.assign(Kind::assign, place, nodes_.convert(scanned, place->type), position_);
  }

  /// A call that gives whether it matched, and what is done if so.
  struct Match {
    Operand attempt = nullptr;
    Operand store = nullptr;
    bool is_counted = false;
  };

  void match_text(std::string_view text, std::vector<Match>& matches) {
    for (const char character : text) {
      const bool is_blank = character == ' ' || (character >= '\t' && character <= '\r');
      matches.push_back(
          {is_blank ? call("__scan_blanks", {stream_}) : call("__scan_literal", {stream_, number(character)})});
      if (!is_blank) context_.library.may_see_digits = true;
    }
  }

  Match match_conversion(const Piece& piece) {
    const bool is_stored = !piece.has_width_argument;
    const Operand pointer = is_stored ? next_argument() : number(0);
    if (pointer == nullptr) return {missing_argument()};
    if (piece.conversion == 'c' && piece.width <= 1)
      return {call("__scan_character", {stream_}), is_stored ? store(pointer, types_.character) : nullptr, is_stored};
    if (piece.is_one_of("cs[")) {
      if (piece.conversion == '[') context_.library.may_see_digits = true;
      const Operand set = piece.conversion == '[' ? own_text(table_of(piece.text)) : number(0);
      return {call("__scan_text", {stream_, number(piece.width), number(piece.conversion), set,
                                   number(is_stored ? 1 : 0), as_text(pointer)}),
              nullptr, is_stored};
    }
    const Type* const type = types_.integer(piece.rank, piece.is_one_of("di"));
    const unsigned base = piece.conversion == 'i' ? 0 : piece.base();
    if (base != 10 || piece.width != 0) context_.library.may_see_digits = true;
    return {call("__scan_number", {stream_, number(piece.width), number(base), number(type->is_signed ? 1 : 0),
                                   number(static_cast<std::int64_t>(type->size))}),
            is_stored ? store(pointer, type) : nullptr, is_stored};
  }

  Operand scan() {
    std::vector<Match> matches;
    for (const Piece& piece : pieces_) {
      if (piece.conversion == 0 || piece.conversion == '%') {
        match_text(piece.conversion == 0 ? piece.text : " %", matches);
      } else {
        matches.push_back(match_conversion(piece));
      }
    }
    auto count = std::ranges::count(matches, true, &Match::is_counted);
    Operand result = number(count);
    for (auto match = matches.rbegin(); match != matches.rend(); ++match) {
      if (match->is_counted) --count;
      const Operand mismatch =
          count > 0 ? number(count)
                    : nodes_.value(nodes_.object(context_.library.find("__mismatch")->object, position_));
      result = nodes_.conditional(match->attempt, nodes_.comma(match->store, result), mismatch, position_);
    }
    return result;
  }

  Builder& builder_;
  Context& context_;
  Nodes& nodes_;
  Types& types_;
  std::string_view name_;
  bool scans_;
  std::size_t format_;
  Operands arguments_;
  ir::Position position_;
  std::vector<Piece> pieces_;
  Operands strings_;  ///< The arguments for `%s`.
  Operand prologue_ = nullptr;
  Operand stream_ = nullptr;
  std::size_t next_ = 0;
};

}  // namespace

bool is_formatted(std::string_view name) { return std::ranges::count(relatives, name, &Relative::name) > 0; }

Operand formatted_call(Builder& builder, std::string_view name, const Operands& arguments, ir::Position position) {
  const Relative& relative = *std::ranges::find(relatives, name, &Relative::name);
  check_argument_count(name, relative.format + 1, true, arguments.size(), position);
  return FormattedCall(builder, relative, arguments, position).make();
}

}  // namespace brainscan::frontends::c
