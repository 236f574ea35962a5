#include "frontends/riscu/assembly/dialect.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "frontends/riscu/assembly/assemble.hpp"
#include "frontends/riscu/system_call_sets.hpp"

namespace brainscan::frontends::riscu {
namespace {

using platforms::linux_kernel;
using platforms::rars;
using platforms::venus;

/// Selfie writes RISC-U's instructions and `nop`, with the registers' usual names, and then words of data.
bool is_selfies(Files& files) {
  const auto is_numbered_register = [](Token token) { return token.starts_with('x') && register_named(token); };
  const auto fits = [&](const Statement& statement) {
    const Token name = statement.name();
    const Opcode* const opcode = opcode_named(name, 64);
    const bool is_known = opcode != nullptr ? opcode->subset == Subset::riscu
                                            : name == "nop" || name == ".8byte" || name == ".4byte" || name == ".quad";
    return is_known && !statement.is_label && std::ranges::none_of(statement.tokens, is_numbered_register);
  };
  return files.given() == 1 && std::ranges::all_of(files.statements(0), fits);
}

/// By `.attribute arch`, or by the size of selfie's words.
std::optional<ir::Width> declared_width(Files& files, bool is_selfies) {
  for (std::uint32_t file = 0; file < files.given(); ++file) {
    for (const Statement& statement : files.statements(file)) {
      const Token name = statement.name();
      if (is_selfies && name.starts_with('.')) return name == ".4byte" ? 32 : 64;
      if (name != ".attribute" && name != ".option") continue;
      const std::string last = in_lower_case(without_quotes(statement.tokens.back()));
      if (last.starts_with("rv32") || last.starts_with("rv64")) return last.starts_with("rv32") ? 32 : 64;
    }
  }
  return std::nullopt;
}

bool saves_return_address_as_word(const Image& image) {
  const Listing listing(image);
  return std::ranges::any_of(listing.lines(), [](const Listing::Line& line) {
    const Instruction& instruction = line.instruction;
    return instruction.opcode != nullptr && instruction.action() == Action::store &&
           instruction.opcode->meaning.bits == 32 && instruction.rs2 == registers::ra &&
           instruction.rs1 != registers::zero;
  });
}

/// A file shows its width by not assembling with the other one. Simulators have 32 bits unless they are set otherwise.
Reading read_for(Files& files, Target target, std::optional<ir::Width> width) {
  const auto with = [&](ir::Width bits) { return assemble(files, {target.platform, bits, target.is_selfies}); };
  if (width) return {with(*width)};
  std::optional<Assembled> narrow;
  try {
    narrow = with(32);
  } catch (const SourceError&) {
    return {with(64)};
  }
  if (target.platform->is_simulator() || saves_return_address_as_word(narrow->image)) return {std::move(*narrow)};
  try {
    return {with(64), true};
  } catch (const SourceError&) {
    return {std::move(*narrow)};
  }
}

/// Those of code that no run seems to reach count too: on another machine, a run may start elsewhere.
std::vector<Request> own_requests(const Assembled& program, const Listing& listing, const Platform& platform) {
  std::vector<Request> requests = requests_in(listing, platform, true);
  std::erase_if(requests, [&](const Request& request) { return program.startup.holds(request.position.pc); });
  return requests;
}

bool numbers_calls_as_venus(const Assembled& program, const Listing& listing) {
  const Image& image = program.image;
  const std::vector<Request> requests = own_requests(program, listing, venus);
  const auto is_known = [](const Request& request) { return request.call != nullptr; };
  if (std::ranges::none_of(requests, is_known) || std::ranges::count(image.symbols, "_start", &Symbol::name) != 0) {
    return false;
  }
  // To Venus, a7 is one more argument.
  const auto sets_a7 = [&](const Listing::Line& line) {
    return line.instruction.opcode != nullptr && line.instruction.rd == registers::a7 &&
           !program.startup.holds(line.position.pc);
  };
  return std::ranges::none_of(listing.lines(), sets_a7) ||
         (std::ranges::all_of(requests, is_known) &&
          std::ranges::any_of(own_requests(program, listing, rars), &Request::is_unset));
}

const Platform& platform_shown_by(const Assembled& program) {
  const Listing listing(program.image);
  if (numbers_calls_as_venus(program, listing)) return venus;
  const auto is_only_linuxs = [](const Request& request) {
    return request.call != nullptr && rars.call_numbered(request.call->number) == nullptr;
  };
  if (std::ranges::any_of(own_requests(program, listing, linux_kernel), is_only_linuxs)) return linux_kernel;

  // Linux has calls of these numbers too, but only ones that no small program makes. The others may be either's.
  constexpr ir::Word last_console_service = 12, open_service = 1024;
  constexpr std::array<ir::Word, 7> linuxs_first{17, 56, 57, 62, 63, 64, 93};
  std::optional<Request> doubtful;
  bool asks_by_a7 = false;
  for (const Request& request : own_requests(program, listing, rars)) {
    if (request.call == nullptr) continue;
    const ir::Word number = request.call->number;
    if (number <= last_console_service || number == open_service) return rars;
    if (!doubtful && std::ranges::count(linuxs_first, number) == 0) doubtful = request;
    asks_by_a7 = true;
  }
  if (program.habits_of != nullptr) return asks_by_a7 ? rars : *program.habits_of;
  if (!doubtful) return linux_kernel;
  throw SourceError(doubtful->position, fmt::format("system call {} is {} to RARS, and something else to Linux; give "
                                                    "--machine rars or --machine linux",
                                                    doubtful->call->number, doubtful->call->name));
}

}  // namespace

Reading read_assembly(const Source& source, ir::Origin& origin) {
  Files files(source, origin);
  const Platform& given = source.machine.empty() ? linux_kernel : platform_named(source.machine);
  const Target target{.platform = &given, .is_selfies = !given.is_simulator() && is_selfies(files)};
  const std::optional<ir::Width> declared = declared_width(files, target.is_selfies);
  const std::optional<ir::Width> width = source.bits ? source.bits : declared;
  // The assembler takes the habits of each machine on all, so this first reading can tell what the right one is.
  Reading reading = read_for(files, target, width);
  if (!source.machine.empty()) return reading;
  const Platform& shown = platform_shown_by(reading.program);
  return shown.is_simulator() ? read_for(files, {&shown}, width) : std::move(reading);
}

}  // namespace brainscan::frontends::riscu
