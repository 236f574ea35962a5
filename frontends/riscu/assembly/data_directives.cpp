#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <charconv>

#include "frontends/riscu/assembly/directives.hpp"
#include "frontends/riscu/assembly/expression.hpp"

namespace brainscan::frontends::riscu {
namespace {

using ir::Word;

constexpr Word greatest_alignment = Word{1} << 20U;

std::string bytes_of(Word value, unsigned count) {
  std::string bytes;
  append_word(bytes, value, count);
  return bytes;
}

Word value_or(Pass& pass, Operands operands, std::size_t index, Word otherwise) {
  return index < operands.size() && !operands[index].empty() ? evaluate(pass, operands[index]) : otherwise;
}

std::string bytes_of(Pass& pass, Operand operand, unsigned count) {
  if (operand.empty()) pass.warn({}, "a comma has no number beside it, which stands for 0");
  const Word value = operand.empty() ? 0 : evaluate(pass, operand);
  const ir::Width bits = 8 * count;
  if (value > ir::all_ones(bits) && value < -ir::sign_bit(bits)) {
    pass.warn(operand[0],
              fmt::format("{} does not fit in {} bits, and is cut", static_cast<std::int64_t>(value), bits));
  }
  return bytes_of(value, count);
}

bool is_alignment(Pass& pass, Word unit) {
  if (std::has_single_bit(unit) && unit <= greatest_alignment) return true;
  pass.complain({}, fmt::format("an alignment is a power of two up to {} bytes", greatest_alignment));
  return false;
}

template <class Number>
std::string bytes_of_real(Pass& pass, Operand operand, unsigned /*count*/) {
  std::string_view text = text_of(operand);
  if (text.starts_with("0f") || text.starts_with("0d")) text.remove_prefix(2);
  if (text.starts_with('+')) text.remove_prefix(1);
  Number number = 0;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc{} || stop != text.data() + text.size()) pass.fail(text, "expected a floating-point number");
  return bytes_of(std::bit_cast<std::conditional_t<sizeof(Number) == 4, std::uint32_t, Word>>(number), sizeof(Number));
}

/// RARS repeats a number that is followed by a colon and a count.
template <unsigned Bytes, std::string (*BytesOf)(Pass&, Operand, unsigned) = bytes_of, unsigned Alignment = Bytes>
void emit_numbers(Pass& pass, Operands operands) {
  for (const Operand operand : operands) {
    if (pass.mode.aligns_numbers) align(pass, Alignment);
    const auto colon = std::ranges::find(operand, ":");
    const bool repeats = colon != operand.end();
    if (repeats) pass.note_habit_of(platforms::rars);
    const std::string bytes = BytesOf(pass, {operand.begin(), colon}, Bytes);
    pass.emit(bytes, repeats ? size_of(pass, {colon + 1, operand.end()}) : 1);
  }
}

/// RARS takes it for two words.
constexpr auto emit_double_words = emit_numbers<8, bytes_of, 4>;

template <bool IsSigned>
void emit_leb128(Pass& pass, Operands operands) {
  for (const Operand operand : operands) {
    Word value = evaluate(pass, operand);
    for (bool is_last = false; !is_last;) {
      const Word low = value & 0x7FU;
      value = ir::apply(IsSigned ? ir::Op::ashr : ir::Op::lshr, value, 7, ir::word_width);
      is_last = value == (IsSigned && (low & 0x40U) != 0 ? ~Word{0} : 0);
      pass.emit(is_last ? low : low | 0x80U, 1);
    }
  }
}

std::string string_in(const Pass& pass, Operand operand) {
  std::string bytes;
  for (const Token token : operand) {
    if (!is_string(token)) pass.fail(token, "expected a string");
    bytes += unquoted(pass, token);
  }
  return bytes;
}

template <bool HasFinalZero, unsigned Bytes = 1>
void emit_strings(Pass& pass, Operands operands) {
  for (const Operand operand : operands) {
    if (operand.empty()) continue;
    for (const char byte : string_in(pass, operand)) pass.emit(static_cast<std::uint8_t>(byte), Bytes);
    pass.emit_zeros(HasFinalZero ? Bytes : 0);
  }
}

void emit_venus_strings(Pass& pass, Operands operands) {
  pass.note_habit_of(platforms::venus);
  emit_strings<true>(pass, operands);
}

void emit_base64(Pass& pass, Operands operands) {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  for (const Operand operand : operands) {
    Word bits = 0;
    unsigned count = 0;
    for (const char digit : string_in(pass, operand)) {
      if (digit == '=') break;
      if (digits.find(digit) == digits.npos) pass.fail(operand[0], "this is not Base64");
      bits = (bits << 6U) | digits.find(digit);
      count += 6;
      if (count < 8) continue;
      count -= 8;
      pass.emit(bits >> count, 1);
    }
  }
}

void emit_file(Pass& pass, Operands operands) {
  const std::string bytes = pass.files().read_binary(string_in(pass, operands[0]), pass.statement().position);
  const Word skipped = value_or(pass, operands, 1, 0);
  const Word count = value_or(pass, operands, 2, bytes.size() - skipped);
  if (skipped > bytes.size() || count > bytes.size() - skipped) return pass.complain({}, "the file is not that long");
  pass.emit(std::string_view(bytes).substr(skipped, count));
}

void emit_space(Pass& pass, Operands operands) {
  const Word size = size_of(pass, operands[0]);
  pass.emit(operands.size() > 1 ? bytes_of(pass, operands[1], 1) : std::string(1, '\0'), size);
}

/// Only the lowest four bytes of the value count.
void emit_fill(Pass& pass, Operands operands) {
  const Word times = size_of(pass, operands[0]);
  const auto size = static_cast<unsigned>(std::min<Word>(value_or(pass, operands, 1, 1), 8));
  pass.emit(bytes_of(value_or(pass, operands, 2, 0) & ir::all_ones(32), size), times);
}

/// The place is an offset in the section, or an address there.
void emit_up_to(Pass& pass, Operands operands) {
  const Word place = evaluate(pass, operands[0]);
  const bool is_address = std::ranges::any_of(operands[0], is_symbol) && place >= pass.section().start;
  const Word size = place - (is_address ? pass.here() : pass.section().size);
  if (size >= address_space_size) return pass.complain({}, "this place is already behind");
  pass.emit(bytes_of(value_or(pass, operands, 1, 0), 1), size);
}

/// The operands after the first are the value to fill with, and the most bytes to skip.
template <bool IsExponent, unsigned FillBytes = 1>
void emit_alignment(Pass& pass, Operands operands) {
  const Word given = evaluate(pass, operands[0]);
  const Word unit = IsExponent ? Word{1} << std::min<Word>(given, ir::word_width - 1) : std::max<Word>(given, 1);
  const bool is_code = pass.section().group == Section::Group::code;
  if (pass.platform().is_simulator()) {
    if (unit == 1 && !is_code) pass.mode.aligns_numbers = false;
    if (!is_code) return align(pass, unit);
    // In RARS and Venus, it pads the data even from here.
    const Pass::Mode outer = pass.mode;
    pass.enter({".data", Section::Group::data, pass.mode.data_part});
    align(pass, pass.platform().is_rars() ? std::max<Word>(unit, 4) : unit);
    pass.mode = outer;
    return;
  }
  if (!is_alignment(pass, unit)) return;
  const Word padding = pass.padding_to(unit);
  if (const Word most = value_or(pass, operands, 2, 0); most != 0 && padding > most) return;
  if (!is_code || (operands.size() > 1 && !operands[1].empty())) {
    pass.emit_zeros(padding % FillBytes);
    return pass.emit(bytes_of(value_or(pass, operands, 1, 0), FillBytes), padding / FillBytes);
  }
  // A run may pass through padding in the code.
  constexpr Word nop = 0x13, compressed_nop = 0x1;
  pass.emit_zeros(padding % 2);
  if (padding % 4 >= 2) pass.emit(compressed_nop, 2);
  pass.emit(bytes_of(nop, 4), padding / 4);
}

// clang-format off
constexpr auto directives = std::to_array<Directive>({
    {".8byte", emit_double_words, 0},  {".quad", emit_double_words, 0},  {".dword", emit_double_words, 0},
    {".4byte", emit_numbers<4>, 0},    {".word", emit_numbers<4>, 0},    {".long", emit_numbers<4>, 0},
    {".int", emit_numbers<4>, 0},      {".2byte", emit_numbers<2>, 0},   {".half", emit_numbers<2>, 0},
    {".short", emit_numbers<2>, 0},    {".hword", emit_numbers<2>, 0},   {".byte", emit_numbers<1>, 0},
    {".dc.b", emit_numbers<1>, 0},     {".dc.w", emit_numbers<2>, 0},    {".dc.l", emit_numbers<4>, 0},
    {".uleb128", emit_leb128<false>},  {".sleb128", emit_leb128<true>},
    {".float", emit_numbers<4, bytes_of_real<float>>, 0},    {".single", emit_numbers<4, bytes_of_real<float>>, 0},
    {".double", emit_numbers<8, bytes_of_real<double>>, 0},
    {".ascii", emit_strings<false>, 0},    {".asciz", emit_strings<true>, 0},     {".string", emit_strings<true>, 0},
    {".asciiz", emit_venus_strings, 0},    {".string8", emit_strings<true>},      {".string16", emit_strings<true, 2>},
    {".string32", emit_strings<true, 4>},  {".string64", emit_strings<true, 8>},  {".base64", emit_base64},
    {".incbin", emit_file, 1, 3},
    {".zero", emit_space, 1, 2},  {".space", emit_space, 1, 2},  {".skip", emit_space, 1, 2},
    {".fill", emit_fill, 1, 3},   {".org", emit_up_to, 1, 2},
    {".align", emit_alignment<true>, 1, 3},        {".p2align", emit_alignment<true>, 1, 3},
    {".p2alignw", emit_alignment<true, 2>, 1, 3},  {".p2alignl", emit_alignment<true, 4>, 1, 3},
    {".balign", emit_alignment<false>, 1, 3},      {".balignw", emit_alignment<false, 2>, 1, 3},
    {".balignl", emit_alignment<false, 4>, 1, 3},
});
// clang-format on

}  // namespace

std::span<const Directive> data_directives() { return directives; }

Word size_of(Pass& pass, Operand operand) {
  const Word size = evaluate(pass, operand);
  if (size < address_space_size) return size;
  pass.complain(operand[0], fmt::format("{} is no size", static_cast<std::int64_t>(size)));
  return 0;
}

void align(Pass& pass, Word unit) {
  const Word padding = is_alignment(pass, unit) ? pass.padding_to(unit) : 0;
  // In RARS, a label before the padding names what follows it.
  if (padding != 0 && pass.platform().is_rars()) pass.symbols().move_labels(pass.here(), pass.here() + padding);
  pass.emit_zeros(padding);
}

}  // namespace brainscan::frontends::riscu
