#include "frontends/riscu/assembly/directives.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "frontends/riscu/assembly/expression.hpp"
#include "frontends/riscu/memory_map.hpp"

namespace brainscan::frontends::riscu {
namespace {

using Binding = Symbols::Binding;
using ir::Word;

/// These speak to linkers, debuggers and listings.
constexpr auto without_effect = std::to_array<Token>(
    {".hidden",          ".protected",     ".internal", ".type",      ".size",    ".file",        ".loc",
     ".loc_mark_labels", ".ident",         ".option",   ".attribute", ".addrsig", ".addrsig_sym", ".func",
     ".endfunc",         ".variant_cc",    ".list",     ".nolist",    ".title",   ".sbttl",       ".psize",
     ".eject",           ".gnu_attribute", ".print",    ".stabs",     ".stabn",   ".stabd",       ".version",
     ".cg_profile",      ".noaltmacro"});

Token name_in(const Pass& pass, Operand operand) {
  if (operand.empty()) pass.fail({}, "expected a name");
  if (operand.size() > 1) pass.fail(operand[1], "expected a comma before this");
  return operand[0];
}

constexpr auto data_directives_of_rars = std::to_array<Token>(
    {".word", ".dword", ".half", ".byte", ".ascii", ".asciz", ".string", ".align", ".space", ".float", ".double"});

template <bool IsOnce>
void define(Pass& pass, Operands operands) {
  const Token name = name_in(pass, operands[0]);
  // In Venus, the last value would hold also before its line.
  if ((IsOnce || pass.platform().is_venus()) && pass.symbols().is_defined(name))
    pass.fail(name, fmt::format("'{}' is already defined", name));
  pass.define_constant(name, evaluate(pass, operands[1]));
}

template <Binding Kind>
void bind(Pass& pass, Operands operands) {
  for (const Operand operand : operands) {
    const Token name = name_in(pass, operand);
    if (Kind != Binding::global || pass.symbols().binding_of(name) != Binding::weak) pass.symbols().bind(name, Kind);
  }
}

/// Space that is not in the present section. Files that ask for it under one global name share it.
void reserve(Pass& pass, Operands operands, Section section, Word alignment, bool is_shared) {
  const Token name = name_in(pass, operands[0]);
  const Pass::Mode outer = pass.mode;
  pass.enter(std::move(section));
  align(pass, alignment);
  pass.define_label(name);
  pass.emit_zeros(size_of(pass, operands[1]));
  pass.mode = outer;
  if (is_shared && pass.symbols().binding_of(name) != Binding::local) pass.symbols().bind(name, Binding::weak);
}

template <bool IsShared>
void reserve_common(Pass& pass, Operands operands) {
  const Word natural = std::bit_ceil(std::clamp<Word>(size_of(pass, operands[1]), 1, IsShared ? 16 : 8));
  const Word alignment = operands.size() > 2 ? evaluate(pass, operands[2]) : natural;
  reserve(pass, operands, {".bss", Section::Group::zeros, 1}, alignment, IsShared);
}

/// With a size, it is RARS's, which puts the space below the data. Without one it says nothing new.
void declare_external(Pass& pass, Operands operands) {
  if (operands.size() != 2 || operands[1].empty() || is_symbol(operands[1][0])) return;
  pass.note_habit_of(platforms::rars);
  const auto start = pass.platform().is_rars() ? std::optional{rars_data.begin} : std::nullopt;
  reserve(pass, operands, {".extern", Section::Group::data, 0, start}, 1, true);
}

std::string message_in(Pass& pass, Operands operands) {
  const bool has_text = !operands.empty() && !operands[0].empty() && is_string(operands[0][0]);
  return has_text ? std::string(without_quotes(operands[0][0])) : fmt::format("{} is reached", pass.statement().name());
}

constexpr auto symbol_directives = std::to_array<Directive>({
    {".equ", define<false>, 2, 2},
    {".set", define<false>, 2, 2},
    {".equiv", define<true>, 2, 2},
    {".globl", bind<Binding::global>},
    {".global", bind<Binding::global>},
    {".local", bind<Binding::local>},
    {".weak", bind<Binding::weak>},
    {".comm", reserve_common<true>, 2, 3},
    {".lcomm", reserve_common<false>, 2, 3},
    {".extern", declare_external},
    {".error", [](Pass& pass, Operands operands) { pass.complain({}, message_in(pass, operands)); }, 0, 1},
    {".err", [](Pass& pass, Operands operands) { pass.complain({}, message_in(pass, operands)); }, 0, 0},
    {".warning", [](Pass& pass, Operands operands) { pass.warn({}, message_in(pass, operands)); }, 0, 1},
});

const Directive* find(std::span<const Directive> directives, Token name) {
  const auto found = std::ranges::find(directives, name, &Directive::name);
  return found != directives.end() ? &*found : nullptr;
}

}  // namespace

void assemble_directive(Pass& pass, Token name, Operand rest) {
  const Directive* directive = find(data_directives(), name);
  if (directive != nullptr) {
    if (pass.section().group == Section::Group::discarded) return;
    if (pass.platform().is_rars() && std::ranges::count(data_directives_of_rars, name) == 0)
      pass.warn({}, fmt::format("'{}' has its usual meaning here, but RARS itself ignores it", name));
    if (directive->least_operands == 0) pass.mode.data_directive = name;
    if (pass.platform().is_simulator() && pass.section().group == Section::Group::code && name != ".align" &&
        name != ".p2align" && name != ".balign") {
      pass.fail({}, fmt::format("{} keeps no data in the code; put .data before this", pass.platform().title));
    }
  }
  if (directive == nullptr) directive = find(section_directives(), name);
  if (directive == nullptr) directive = find(symbol_directives, name);
  if (directive == nullptr) {
    if (name.starts_with(".cfi_") || std::ranges::count(without_effect, name) != 0) return;
    pass.fail({}, fmt::format("unknown directive '{}'", pass.statement().name()));
  }
  const std::vector<Operand> operands = pass.operands_of(rest);
  if (operands.size() < directive->least_operands) pass.fail({}, fmt::format("'{}' lacks an operand", name));
  if (operands.size() > directive->most_operands) {
    pass.fail(text_of(operands[directive->most_operands]), "unexpected operand");
  }
  directive->assemble(pass, operands);
}

}  // namespace brainscan::frontends::riscu
