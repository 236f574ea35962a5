#include "frontends/riscu/assembly/directives.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "frontends/riscu/assembly/expression.hpp"

namespace brainscan::frontends::riscu {
namespace {

using ir::Word;
using Operands = std::span<const Operand>;

constexpr std::size_t any_number = ~std::size_t{0};

constexpr auto section_names = std::to_array<std::pair<Token, Section>>({{".text", Section::text},
                                                                         {".rodata", Section::rodata},
                                                                         {".srodata", Section::rodata},
                                                                         {".data", Section::data},
                                                                         {".sdata", Section::data},
                                                                         {".bss", Section::bss},
                                                                         {".sbss", Section::bss}});

/// These speak to linkers and debuggers.
constexpr auto without_effect =
    std::to_array<Token>({".globl", ".global", ".local", ".weak", ".hidden", ".extern", ".type", ".size", ".file",
                          ".loc", ".ident", ".option", ".attribute", ".addrsig", ".addrsig_sym", ".end"});

Section section_of(const Pass& pass, const Statement& statement) {
  const bool is_general = statement.name == ".section";
  const std::vector<Operand> operands = statement.operands();
  if (is_general && operands.empty()) pass.fail(statement.name, "expected the section's name");
  if (!is_general && !operands.empty()) pass.fail(operands[0][0], "unexpected operand");
  Token name = is_general ? operands[0][0] : statement.name;
  if (name.starts_with('"')) name = name.substr(1, name.size() - 2);
  for (const auto& [prefix, section] : section_names) {
    if (name.starts_with(prefix)) return section;
  }
  const auto has_flag = [&](char flag) { return operands.size() > 1 && operands[1][0].find(flag) != Token::npos; };
  if (has_flag('a')) return has_flag('x') ? Section::text : has_flag('w') ? Section::data : Section::rodata;
  if (name.starts_with(".note") || name.starts_with(".debug") || name == ".comment") return Section::discarded;
  pass.fail(name, fmt::format("unknown section '{}'; use .text, .rodata, .data or .bss", name));
}

Word value_fitting(Pass& pass, Operand operand, unsigned bytes) {
  const Word value = evaluate(pass, operand);
  const ir::Width bits = 8 * bytes;
  if (value > ir::all_ones(bits) && value < -ir::sign_bit(bits)) {
    pass.complain(operand[0], fmt::format("{} does not fit in {} bits", static_cast<std::int64_t>(value), bits));
  }
  return value;
}

Word size_of(Pass& pass, Operand operand) {
  const Word size = evaluate(pass, operand);
  if (size < address_space_size) return size;
  pass.complain(operand[0], fmt::format("{} is no size", static_cast<std::int64_t>(size)));
  return 0;
}

template <unsigned Bytes>
void emit_numbers(Pass& pass, Operands operands) {
  for (const Operand operand : operands) pass.emit(value_fitting(pass, operand, Bytes), Bytes);
}

template <unsigned FinalZeros>
void emit_strings(Pass& pass, Operands operands) {
  for (const Operand operand : operands) {
    for (const Token token : operand) {
      if (!token.starts_with('"')) pass.fail(token, "expected a string");
      pass.emit(unquoted(pass, token));
    }
    pass.emit_zeros(FinalZeros);
  }
}

void emit_space(Pass& pass, Operands operands) {
  const Word size = size_of(pass, operands[0]);
  const char filler = static_cast<char>(operands.size() > 1 ? value_fitting(pass, operands[1], 1) : 0);
  if (filler == 0) return pass.emit_zeros(size);
  if (size > most_data_bytes) pass.fail(operands[0][0], too_large_message());
  pass.emit(std::string(size, filler));
}

void align(Pass& pass, Token where, Word unit) {
  if (!std::has_single_bit(unit) || unit > page_size) {
    return pass.complain(where, fmt::format("an alignment is a power of two up to {} bytes", page_size));
  }
  Word padding = round_up(pass.here(), unit) - pass.here();
  if (pass.section != Section::text) return pass.emit_zeros(padding);
  // A run may pass through padding in the code.
  constexpr Word nop = 0x13, compressed_nop = 0x1;
  pass.emit_zeros(padding % 2);
  if (padding % 4 >= 2) pass.emit(compressed_nop, 2);
  for (; padding >= 4; padding -= 4) pass.emit(nop, 4);
}

void align_to_bytes(Pass& pass, Operands operands) { align(pass, operands[0][0], evaluate(pass, operands[0])); }

void align_to_power(Pass& pass, Operands operands) {
  align(pass, operands[0][0], Word{1} << std::min<Word>(evaluate(pass, operands[0]), ir::word_width - 1));
}

Token name_in(const Pass& pass, Operand operand) {
  if (operand.size() > 1) pass.fail(operand[1], "expected a comma before this");
  return operand[0];
}

void define(Pass& pass, Operands operands) {
  pass.define_constant(name_in(pass, operands[0]), evaluate(pass, operands[1]));
}

void reserve_common(Pass& pass, Operands operands) {
  const Section outer = std::exchange(pass.section, Section::bss);
  align(pass, operands.back()[0], operands.size() > 2 ? evaluate(pass, operands[2]) : sizeof(Word));
  pass.define_label(name_in(pass, operands[0]));
  pass.emit_zeros(size_of(pass, operands[1]));
  pass.section = outer;
}

struct Directive {
  Token name;
  void (*assemble)(Pass&, Operands) = nullptr;
  std::size_t least_operands = 1, most_operands = any_number;
};

constexpr auto data_directives = std::to_array<Directive>({
    {".8byte", emit_numbers<8>},
    {".quad", emit_numbers<8>},
    {".dword", emit_numbers<8>},
    {".4byte", emit_numbers<4>},
    {".word", emit_numbers<4>},
    {".long", emit_numbers<4>},
    {".2byte", emit_numbers<2>},
    {".half", emit_numbers<2>},
    {".short", emit_numbers<2>},
    {".byte", emit_numbers<1>},
    {".ascii", emit_strings<0>},
    {".asciz", emit_strings<1>},
    {".string", emit_strings<1>},
    {".zero", emit_space, 1, 2},
    {".space", emit_space, 1, 2},
    {".skip", emit_space, 1, 2},
});

constexpr auto other_directives = std::to_array<Directive>({
    {".align", align_to_power, 1, 1},
    {".p2align", align_to_power, 1, 1},
    {".balign", align_to_bytes, 1, 1},
    {".equ", define, 2, 2},
    {".set", define, 2, 2},
    {".eqv", define, 2, 2},
    {".comm", reserve_common, 2, 3},
    {".lcomm", reserve_common, 2, 3},
});

const Directive* find(std::span<const Directive> directives, Token name) {
  const auto found = std::ranges::find(directives, name, &Directive::name);
  return found != directives.end() ? &*found : nullptr;
}

}  // namespace

bool switches_section(const Statement& statement) {
  const auto is_named = [&](const auto& entry) { return entry.first == statement.name; };
  return statement.kind == Statement::Kind::operation && statement.name.starts_with('.') &&
         (statement.name == ".section" || std::ranges::any_of(section_names, is_named));
}

bool makes_data(const Statement& statement) {
  return statement.kind == Statement::Kind::operation && statement.name.starts_with('.') &&
         find(data_directives, statement.name) != nullptr;
}

void assemble_directive(Pass& pass, const Statement& statement) {
  const Token name = statement.name;
  if (switches_section(statement)) {
    pass.section = section_of(pass, statement);
    return;
  }
  const Directive* const directive = makes_data(statement) ? find(data_directives, name) : find(other_directives, name);
  if (directive == nullptr) {
    if (name.starts_with(".cfi_") || std::ranges::count(without_effect, name) != 0) return;
    pass.fail(name, fmt::format("unknown directive '{}'", name));
  }
  const std::vector<Operand> operands = statement.operands();
  if (operands.size() < directive->least_operands) pass.fail(name, fmt::format("'{}' lacks an operand", name));
  if (operands.size() > directive->most_operands)
    pass.fail(operands[directive->most_operands][0], "unexpected operand");
  directive->assemble(pass, operands);
}

}  // namespace brainscan::frontends::riscu
