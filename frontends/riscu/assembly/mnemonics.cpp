#include "frontends/riscu/assembly/mnemonics.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "frontends/riscu/assembly/expression.hpp"
#include "frontends/riscu/instruction.hpp"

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
    {"b",      "p",   "jal"},                      {"ret",    "",    "jalr",  {.rs1 = ra}},
    {"move",   "ds",  "addi"},                     {"pause",  "",    "fence"},
    {"scall",  "",    "ecall"},                    {"sbreak", "",    "ebreak"},
    {"fence.i", "",   "fence"},                    {"fence.tso", "", "fence"},
    {"jr",     "si",  "jalr"},                     {"jalr",   "si",  "jalr",  {.rd = ra}},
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

/// A branch and the one with the opposite condition differ in this bit.
constexpr std::uint32_t negation_bit = 0x1000;
constexpr std::int64_t reach_of_branch = 1 << 12, reach_of_jump = 1 << 20;

/// The pseudo-instructions that may be several instructions, and how each is written. `a` is an address.
constexpr auto sequences = std::to_array<std::pair<Token, std::string_view>>({
    {"li", "di"},
    {"la", "da"},
    {"lla", "da"},
    {"lga", "da"},
    {"call", "p"},
    {"call", "dp"},
    {"tail", "p"},
    {"jump", "ps"},
    {"sext.b", "ds"},
    {"sext.h", "ds"},
    {"zext.h", "ds"},
    {"zext.w", "ds"},
    {"seq", "dst"},
    {"sne", "dst"},
    {"sge", "dst"},
    {"sgeu", "dst"},
    {"sle", "dst"},
    {"sleu", "dst"},
});

/// The extension that an instruction belongs to, if it is one that programs often have.
std::string_view extension_of(std::string_view name) {
  const auto starts_with_any = [&](std::initializer_list<std::string_view> starts) {
    return std::ranges::any_of(starts, [&](std::string_view start) { return name.starts_with(start); });
  };
  if (starts_with_any({"csr", "rdcycle", "rdtime", "rdinstret"})) return "control and status registers";
  if (starts_with_any({"uret", "sret", "mret", "wfi"})) return "interrupts";
  if (starts_with_any({"amo", "lr.", "sc."})) return "atomic instructions";
  if (starts_with_any({"flw", "fld", "fsw", "fsd", "frcsr", "fscsr", "frrm", "fsrm", "frflags", "fsflags"}) ||
      (name.starts_with('f') && name.find('.') != std::string_view::npos)) {
    return "floating-point instructions";
  }
  return "";
}

std::optional<Register> as_register(Operand operand) {
  return operand.size() == 1 ? register_named(operand[0]) : std::nullopt;
}

/// The register of `offset(register)`.
std::optional<Register> base_of(Operand operand) {
  const bool is_bracketed = operand.size() >= 3 && operand.last(3)[0] == "(" && operand.back() == ")";
  // In `%lo(s1)`, that is a symbol.
  const bool is_relocation = operand.size() == 5 && operand[0] == "%";
  return is_bracketed && !is_relocation ? register_named(operand.last(3)[1]) : std::nullopt;
}

bool fits(char letter, Operand operand) {
  switch (letter) {
    case 'd':
    case 's':
    case 't': return as_register(operand).has_value();
    case 'm': return base_of(operand).has_value();
    case '-': return true;
    case 'p':
    case 'a': return !base_of(operand);  // A symbol may have the name of a register.
    default: return !as_register(operand) && !base_of(operand);
  }
}

std::string in_words(std::string_view letters) {
  std::string words;
  for (const char letter : letters) {
    if (!words.empty()) words += ", ";
    words += letter == 'm'                    ? "offset(register)"
             : letter == 'p'                  ? "target"
             : letter == 'a'                  ? "address"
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
  explicit Assembler(Pass& pass) : pass_(pass), where_(pass.statement().name()) {}

  void assemble(std::string_view name, Operands operands) {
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
    for (const auto& [known, letters] : sequences) {
      if (known == name && matches(letters)) return emit_sequence(name, operands);
    }
    const Action action = opcode != nullptr && opcode->size() == 4 ? opcode->meaning.action : Action::trap;
    // Venus lets `4(sp)` be written as `4, sp`. To the others, a store of that form has an address and a scratch
    // register.
    if ((action == Action::load || (action == Action::store && pass_.platform().is_venus())) && matches("dis") &&
        std::ranges::none_of(operands[1], is_symbol)) {
      pass_.note_habit_of(platforms::venus);
      return emit_spelled({name, action == Action::load ? "dis" : "tis", name}, operands);
    }
    if ((action == Action::load && matches("da")) || (action == Action::store && matches("tas"))) {
      return access_symbol(name, operands);
    }
    for (const auto& operand : operands) {
      if (!operand.empty() && operand[0].starts_with('$'))
        pass_.fail(operand[0], "a register with '$' is MIPS's, and only RISC-V is read");
    }
    if (expected) pass_.fail(where_, fmt::format("'{}' takes: {}", name, in_words(*expected)));
    fail_unknown(name);
  }

  void emit(Token name, Instruction instruction) {
    // To a simulator it is a breakpoint, from which the run goes on.
    if (name == "ebreak" && pass_.platform().is_simulator()) name = "addi";
    instruction.opcode = opcode_named(name, pass_.width());
    if (instruction.opcode == nullptr) fail_unknown(name);
    const std::optional<std::uint32_t> bits = encode(instruction, pass_.width());
    if (!bits) pass_.complain(where_, why_unencodable(instruction));
    pass_.emit_instruction(bits.value_or(0), instruction.opcode->size());
  }

 private:
  [[noreturn]] void fail_unknown(Token name) const {
    if (const std::string_view extension = extension_of(name); !extension.empty()) {
      pass_.fail(where_, fmt::format("'{}' needs {}, which are not modelled", where_, extension));
    }
    pass_.fail(where_, is_mnemonic(name) ? fmt::format("'{}' does not exist in {}-bit programs", where_, pass_.width())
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

  std::int64_t distance_to(Operand target) {
    if (target.size() == 3 && target[1] == "@" && target[2] == "plt") target = target.first(1);
    const Word value = evaluate(pass_, target);
    if (std::ranges::any_of(target, is_symbol)) return static_cast<std::int64_t>(value - pass_.here());
    // Selfie never writes a blank after a comma, and those who do may well mean bytes.
    if (!pass_.is_selfies() || *(target[0].begin() - 1) != ',') {
      pass_.fail(target[0],
                 "assemblers take a number as a target for an address, or a count of bytes or of instructions; write a "
                 "label, or .+8 for 8 bytes on");
    }
    return std::clamp<std::int64_t>(static_cast<std::int64_t>(value), INT32_MIN, INT32_MAX) * 4;
  }

  /// The GNU assembler lets a branch that cannot reach its target skip a jump that can.
  void emit_branch(Token name, Instruction branch) {
    const bool is_out_of_reach = branch.immediate < -reach_of_branch || branch.immediate >= reach_of_branch;
    if (pass_.is_selfies() || !pass_.is_far_jump(is_out_of_reach)) return emit(name, branch);
    const std::uint32_t opposite = opcode_named(name, pass_.width())->pattern ^ negation_bit;
    const std::int64_t distance = std::exchange(branch.immediate, 8);
    emit(std::ranges::find(all_opcodes(), opposite, &Opcode::pattern)->name, branch);
    emit("jal", {.immediate = distance - 4});
  }

  /// As after the linker has shortened it. Simulators never do, so their calls change `scratch`.
  void emit_call(Register link, Register scratch, Operand target) {
    const std::int64_t distance = distance_to(target);
    const bool is_far = pass_.is_far_jump(distance < -reach_of_jump || distance >= reach_of_jump);
    if (pass_.platform().is_simulator()) scratch = t1;
    if (is_far || pass_.platform().is_simulator()) {
      emit("auipc", {.rd = scratch, .immediate = shifted_up(high_part(distance))});
    }
    if (is_far) return emit("jalr", {.rd = link, .rs1 = scratch, .immediate = low_part(distance)});
    emit("jal", {.rd = link, .immediate = distance - (pass_.platform().is_simulator() ? 4 : 0)});
  }

  void emit_sequence(Token name, Operands operands) {
    if (name == "tail") return emit_call(zero, t1, operands[0]);
    if (name == "jump") return emit_call(zero, *as_register(operands[1]), operands[0]);
    if (name == "call") {
      const Register link = operands.size() == 2 ? *as_register(operands[0]) : ra;
      return emit_call(link, operands.size() == 2 ? t1 : ra, operands.back());
    }
    const Register rd = *as_register(operands[0]);
    if (name.starts_with('l')) {
      return load_constant(rd, value_of(operands[1]), std::ranges::any_of(operands[1], is_symbol), name != "li");
    }
    const Register rs1 = *as_register(operands[1]);
    if (operands.size() == 3) return emit_comparison(name, rd, rs1, *as_register(operands[2]));
    const std::int64_t spare_bits = pass_.width() - (name.ends_with('b') ? 8 : name.ends_with('h') ? 16 : 32);
    if (spare_bits == 0) fail_unknown(name);
    emit("slli", {.rd = rd, .rs1 = rs1, .immediate = spare_bits});
    emit(name.starts_with('s') ? "srai" : "srli", {.rd = rd, .rs1 = rd, .immediate = spare_bits});
  }

  /// These are Venus's own.
  void emit_comparison(Token name, Register rd, Register first, Register second) {
    pass_.note_habit_of(platforms::venus);
    if (name == "seq" || name == "sne") {
      emit("sub", {.rd = rd, .rs1 = first, .rs2 = second});
      return name == "seq" ? emit("sltiu", {.rd = rd, .rs1 = rd, .immediate = 1}) : emit("sltu", {.rd = rd, .rs2 = rd});
    }
    if (name.starts_with("sle")) std::swap(first, second);
    emit(name.ends_with('u') ? "sltu" : "slt", {.rd = rd, .rs1 = first, .rs2 = second});
    emit("xori", {.rd = rd, .rs1 = rd, .immediate = 1});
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
    const bool is_branch = spelling.opcode.starts_with('b');
    is_branch ? emit_branch(spelling.opcode, instruction) : emit(spelling.opcode, instruction);
  }

  /// Uses only RISC-U's instructions for 32-bit values and for addresses. Each level takes at least 12 bits.
  void load_constant(Register rd, std::int64_t value, bool has_symbol = false, bool is_address = false) {
    const std::int64_t low = low_part(value);
    const auto rest = static_cast<std::int64_t>(static_cast<Word>(value) - low);
    if (pass_.width() == 32 && !std::in_range<std::int32_t>(value)) {
      pass_.complain(where_, fmt::format("{} does not fit in 32 bits", value));
    }
    // A simulator has one short form and one long one, and its programs may count on their sizes.
    const bool is_simulator = pass_.platform().is_simulator();
    if (rest == 0 && !(is_simulator && is_address)) return emit("addi", {.rd = rd, .immediate = low});
    if (pass_.width() == 32 || std::in_range<std::int32_t>(rest)) {
      emit("lui", {.rd = rd, .immediate = shifted_up(high_part(value))});
    } else {
      const int zeros = std::countr_zero(static_cast<Word>(rest));
      load_constant(rd, rest >> zeros);
      emit("slli", {.rd = rd, .rs1 = rd, .immediate = zeros});
    }
    // If the code's size hung on the low bits of an address, labels might never settle.
    if (low != 0 || has_symbol || is_simulator) emit("addi", {.rd = rd, .rs1 = rd, .immediate = low});
  }

  /// `ld rd,symbol`, or `sd rs,symbol,scratch`.
  void access_symbol(Token name, Operands operands) {
    const Register subject = *as_register(operands[0]);
    const Register base = operands.size() == 3 ? *as_register(operands[2]) : subject;
    const std::int64_t address = value_of(operands[1]);
    if (!std::in_range<std::int32_t>(address)) pass_.complain(operands[1][0], "this is no address");
    emit("lui", {.rd = base, .immediate = shifted_up(high_part(address))});
    emit(name, {.rd = subject, .rs1 = base, .rs2 = subject, .immediate = low_part(address)});
  }

  Pass& pass_;
  Token where_;
};

}  // namespace

bool is_mnemonic(std::string_view name) {
  return std::ranges::count(all_opcodes(), name, &Opcode::name) != 0 ||
         std::ranges::count(aliases, name, &Spelling::name) != 0 ||
         std::ranges::any_of(sequences, [&](const auto& sequence) { return sequence.first == name; });
}

void assemble_instruction(Pass& pass, std::string_view name, Operand rest) {
  std::vector<Operand> operands = pass.operands_of(rest);
  if (std::erase_if(operands, [](Operand operand) { return operand.empty(); }) != 0) {
    pass.note_habit_of(platforms::rars);
  }
  Assembler(pass).assemble(name, operands);
}

void assemble_call_of_main(Pass& pass, Word main) {
  constexpr std::int64_t exit = 93;
  Assembler assembler(pass);
  assembler.emit(pass.width() == 64 ? "ld" : "lw", {.rd = a0, .rs1 = sp});
  assembler.emit("addi", {.rd = a1, .rs1 = sp, .immediate = pass.width() / 8});
  assembler.emit("jal", {.rd = ra, .immediate = static_cast<std::int64_t>(main - pass.here())});
  assembler.emit("addi", {.rd = a7, .immediate = exit});
  assembler.emit("ecall", {});
}

}  // namespace brainscan::frontends::riscu
