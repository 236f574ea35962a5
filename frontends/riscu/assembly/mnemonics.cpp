#include "frontends/riscu/assembly/mnemonics.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "frontends/riscu/assembly/expression.hpp"
#include "frontends/riscu/instruction.hpp"
#include "frontends/riscu/system_call_sets.hpp"

namespace brainscan::frontends::riscu {
namespace {

using ir::Word;
using namespace registers;
using Operands = std::span<const Operand>;

/// One way to write an instruction.
struct Spelling {
  Token name;
  std::string_view operands;  ///< As in `Format::operands`, and `-` for one that is ignored.
  Token opcode;
  Instruction implied;
};

// clang-format off
constexpr auto aliases = std::to_array<Spelling>({
    {"nop",    "",    "addi"},                     {"c.nop",  "",    "c.addi"},
    {"mv",     "ds",  "addi"},                     {"not",    "ds",  "xori",  {.immediate = -1}},
    {"neg",    "dt",  "sub"},                      {"negw",   "dt",  "subw"},
    {"sext.w", "ds",  "addiw"},                    {"zext.b", "ds",  "andi",  {.immediate = 255}},
    {"seqz",   "ds",  "sltiu", {.immediate = 1}},  {"snez",   "dt",  "sltu"},
    {"sltz",   "ds",  "slt"},                      {"sgtz",   "dt",  "slt"},
    {"sgt",    "dts", "slt"},                      {"sgtu",   "dts", "sltu"},
    {"beqz",   "sp",  "beq"},                      {"bnez",   "sp",  "bne"},
    {"bltz",   "sp",  "blt"},                      {"bgez",   "sp",  "bge"},
    {"bgtz",   "tp",  "blt"},                      {"blez",   "tp",  "bge"},
    {"bgt",    "tsp", "blt"},                      {"ble",    "tsp", "bge"},
    {"bgtu",   "tsp", "bltu"},                     {"bleu",   "tsp", "bgeu"},
    {"j",      "p",   "jal"},                      {"jal",    "p",   "jal",   {.rd = ra}},
    {"tail",   "p",   "jal"},                      {"call",   "p",   "jal",   {.rd = ra}},
    {"call",   "dp",  "jal"},                      {"ret",    "",    "jalr",  {.rs1 = ra}},
    {"jr",     "s",   "jalr"},                     {"jalr",   "s",   "jalr",  {.rd = ra}},
    {"jr",     "m",   "jalr"},                     {"jalr",   "m",   "jalr",  {.rd = ra}},
    {"jalr",   "ds",  "jalr"},                     {"jalr",   "dsi", "jalr"},
    {"add",    "dsi", "addi"},                     {"addw",   "dsi", "addiw"},
    {"and",    "dsi", "andi"},                     {"or",     "dsi", "ori"},
    {"xor",    "dsi", "xori"},                     {"fence",  "--",  "fence"},
    {"slt",    "dsi", "slti"},                     {"sltu",   "dsi", "sltiu"},
    {"sll",    "dsi", "slli"},                     {"sllw",   "dsi", "slliw"},
    {"srl",    "dsi", "srli"},                     {"srlw",   "dsi", "srliw"},
    {"sra",    "dsi", "srai"},                     {"sraw",   "dsi", "sraiw"},
});
// clang-format on

std::optional<Register> as_register(Operand operand) {
  return operand.size() == 1 ? register_named(operand[0]) : std::nullopt;
}

/// The register of `offset(register)`.
std::optional<Register> base_of(Operand operand) {
  const bool is_bracketed = operand.size() >= 3 && operand.last(3)[0] == "(" && operand.back() == ")";
  return is_bracketed ? register_named(operand.last(3)[1]) : std::nullopt;
}

bool fits(char letter, Operand operand) {
  switch (letter) {
    case 'd':
    case 's':
    case 't': return as_register(operand).has_value();
    case 'm': return base_of(operand).has_value();
    case '-': return true;
    default: return !as_register(operand) && !base_of(operand);
  }
}

std::string in_words(std::string_view letters) {
  std::string words;
  for (const char letter : letters) {
    if (!words.empty()) words += ", ";
    words += letter == 'm'                    ? "offset(register)"
             : letter == 'p'                  ? "target"
             : letter == 'i' || letter == 'u' ? "number"
                                              : "register";
  }
  return words.empty() ? "no operands" : words;
}

std::string range_of(const Format& format, ir::Width width) {
  const std::int64_t bits = format.immediate.supplied_bits();
  const std::int64_t unit = bits & -bits;
  const std::int64_t least = format.immediate.is_signed ? -(bits + unit) / 2 : 0;
  const std::int64_t greatest = least == 0 && unit == 1 ? std::min<std::int64_t>(bits, width - 1) : least + bits;
  return fmt::format("from {} to {}{}", least, greatest, unit > 1 ? fmt::format(" and a multiple of {}", unit) : "");
}

class Assembler {
 public:
  Assembler(Pass& pass, Token where) : pass_(pass), where_(where) {}

  void assemble(Operands operands) {
    std::string name(where_);
    for (char& letter : name) letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter | ' ') : letter;
    std::optional<std::string_view> expected;
    const auto matches = [&](std::string_view letters) {
      if (!expected) expected = letters;
      return std::ranges::equal(letters, operands, fits);
    };

    const Opcode* const opcode = opcode_named(name, pass_.width());
    if (opcode != nullptr && matches(opcode->format->operands)) {
      return emit_spelled({name, opcode->format->operands, name}, operands);
    }
    for (const Spelling& alias : aliases) {
      if (alias.name == name && matches(alias.operands)) return emit_spelled(alias, operands);
    }
    if ((name == "li" || name == "la" || name == "lla") && matches("di")) {
      return load_constant(*as_register(operands[0]), value_of(operands[1]),
                           std::ranges::any_of(operands[1], is_symbol));
    }
    const Action action = opcode != nullptr && opcode->size() == 4 ? opcode->meaning.action : Action::trap;
    if ((action == Action::load && matches("di")) || (action == Action::store && matches("tis"))) {
      return access_symbol(name, operands);
    }
    if (expected) pass_.fail(where_, fmt::format("'{}' takes: {}", name, in_words(*expected)));
    fail_unknown(name);
  }

  void emit(Token name, Instruction instruction) {
    instruction.opcode = opcode_named(name, pass_.width());
    if (instruction.opcode == nullptr) fail_unknown(name);
    const std::optional<std::uint32_t> bits = encode(instruction, pass_.width());
    if (!bits) pass_.complain(where_, why_unencodable(instruction));
    pass_.emit_instruction(bits.value_or(0), instruction.opcode->size());
  }

 private:
  [[noreturn]] void fail_unknown(Token name) const {
    const bool exists = std::ranges::count(all_opcodes(), name, &Opcode::name) != 0;
    pass_.fail(where_, exists ? fmt::format("'{}' does not exist in {}-bit programs", where_, pass_.width())
                              : fmt::format("unknown instruction '{}'", where_));
  }

  [[nodiscard]] std::string why_unencodable(const Instruction& instruction) const {
    const Format& format = *instruction.opcode->format;
    if (instruction.has_target()) {
      return fmt::format("the target is {} bytes away, and must be {}", instruction.immediate,
                         range_of(format, pass_.width()));
    }
    if (instruction.opcode->size() == 2) return fmt::format("'{}' has no encoding for these operands", where_);
    return fmt::format("the number is {}, and must be {}", instruction.immediate, range_of(format, pass_.width()));
  }

  /// A 32-bit program may write -1 as 0xFFFFFFFF.
  std::int64_t value_of(Operand expression) {
    const Word value = evaluate(pass_, expression);
    return value <= ir::all_ones(pass_.width()) ? ir::as_signed(value, pass_.width())
                                                : static_cast<std::int64_t>(value);
  }

  std::int64_t upper_value_of(Operand expression) {
    const Word value = evaluate(pass_, expression);
    if (value > ir::all_ones(20)) pass_.complain(expression[0], "the number must be from 0 to 0xFFFFF");
    return shifted_up(value);
  }

  static std::int64_t shifted_up(Word upper_bits) { return ir::as_signed((upper_bits << 12U) & ir::all_ones(32), 32); }

  /// A bare number counts instructions from this one, as selfie writes it.
  std::int64_t distance_to(Operand target) {
    if (target.size() == 3 && target[1] == "@" && target[2] == "plt") target = target.first(1);
    const Word value = evaluate(pass_, target);
    if (std::ranges::any_of(target, is_symbol)) return static_cast<std::int64_t>(value - pass_.here());
    return std::clamp<std::int64_t>(static_cast<std::int64_t>(value), INT32_MIN, INT32_MAX) * 4;
  }

  void emit_spelled(const Spelling& spelling, Operands operands) {
    Instruction instruction = spelling.implied;
    for (std::size_t index = 0; index < operands.size(); ++index) {
      const Operand operand = operands[index];
      switch (spelling.operands[index]) {
        case 'd': instruction.rd = *as_register(operand); break;
        case 's': instruction.rs1 = *as_register(operand); break;
        case 't': instruction.rs2 = *as_register(operand); break;
        case 'i': instruction.immediate = value_of(operand); break;
        case 'u': instruction.immediate = upper_value_of(operand); break;
        case 'p': instruction.immediate = distance_to(operand); break;
        case 'm':
          instruction.rs1 = *base_of(operand);
          instruction.immediate = operand.size() > 3 ? value_of(operand.first(operand.size() - 3)) : 0;
          break;
        default: break;
      }
    }
    emit(spelling.opcode, instruction);
  }

  /// Uses only RISC-U's instructions for 32-bit values and for addresses. Each level takes at least 12 bits.
  void load_constant(Register rd, std::int64_t value, bool is_address) {
    const std::int64_t low = low_part(value);
    const auto rest = static_cast<std::int64_t>(static_cast<Word>(value) - low);
    if (pass_.width() == 32 && !std::in_range<std::int32_t>(value)) {
      pass_.complain(where_, fmt::format("{} does not fit in 32 bits", value));
    }
    if (rest == 0) return emit("addi", {.rd = rd, .immediate = low});
    if (pass_.width() == 32 || std::in_range<std::int32_t>(rest)) {
      emit("lui", {.rd = rd, .immediate = shifted_up(high_part(value))});
    } else {
      const int zeros = std::countr_zero(static_cast<Word>(rest));
      load_constant(rd, rest >> zeros, false);
      emit("slli", {.rd = rd, .rs1 = rd, .immediate = zeros});
    }
    // If the code's size hung on the low bits of an address, labels might never settle.
    if (low != 0 || is_address) emit("addi", {.rd = rd, .rs1 = rd, .immediate = low});
  }

  /// `ld rd,symbol`, or `sd rs,symbol,scratch`.
  void access_symbol(Token name, Operands operands) {
    const Register subject = *as_register(operands[0]);
    const Register base = operands.size() == 3 ? *as_register(operands[2]) : subject;
    const Word address = evaluate(pass_, operands[1]);
    if (!std::in_range<std::int32_t>(address - low_part(address))) pass_.complain(operands[1][0], "this is no address");
    emit("lui", {.rd = base, .immediate = shifted_up(high_part(address))});
    emit(name, {.rd = subject, .rs1 = base, .rs2 = subject, .immediate = low_part(address)});
  }

  Pass& pass_;
  Token where_;
};

}  // namespace

void assemble_instruction(Pass& pass, const Statement& statement) {
  Assembler(pass, statement.name).assemble(statement.operands());
}

void assemble_call_of_main(Pass& pass, Token main) {
  Assembler assembler(pass, main);
  assembler.emit(pass.width() == 64 ? "ld" : "lw", {.rd = a0, .rs1 = sp});
  assembler.emit("addi", {.rd = a1, .rs1 = sp, .immediate = pass.width() / 8});
  assembler.emit("jal", {.rd = ra, .immediate = static_cast<std::int64_t>(pass.value_of(main) - pass.here())});
  assembler.emit("addi", {.rd = a7, .immediate = system_call_numbers[static_cast<std::size_t>(SystemCall::exit)]});
  assembler.emit("ecall", {});
}

}  // namespace brainscan::frontends::riscu
