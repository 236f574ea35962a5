#include "frontends/riscu/system_call_sets.hpp"

namespace brainscan::frontends::riscu {
namespace {

SystemCallSet call_numbered(const Platform& platform, ir::Word number) {
  const SystemCall* const call = platform.call_numbered(number);
  return SystemCallSet{}.set(call != nullptr ? call - platform.calls.data() : unknown_call);
}

/// Empty if the run cannot go on.
SystemCallSet after_ecall(const Platform& platform, SystemCallSet before) {
  SystemCallSet after;
  for (std::size_t index = 0; index < platform.calls.size(); ++index) {
    const SystemCall& call = platform.calls[index];
    if (!before[index] || !call.returns()) continue;
    const bool has_result = call.kind == SystemCall::Kind::sbrk || call.kind == SystemCall::Kind::not_modelled;
    if (has_result && platform.call_register == registers::a0) return after.set();
    after.set(index);
  }
  return before.all() ? before : after;
}

SystemCallSet after(const Platform& platform, const Instruction& instruction, SystemCallSet before) {
  if (instruction.action() == Action::system_call) return after_ecall(platform, before);
  if (instruction.rd != platform.call_register || instruction.action() == Action::nothing) return before;
  const ir::Op op = instruction.opcode->meaning.op;
  const bool is_constant = instruction.action() == Action::compute && (op == ir::Op::add || op == ir::Op::bit_or) &&
                           instruction.rs1 == registers::zero && instruction.rs2 == registers::zero;
  return is_constant ? call_numbered(platform, instruction.immediate) : SystemCallSet{}.set();
}

/// Whether a line that is reached jumps through a register, other than to return.
bool jumps_to_unknown_places(const Listing& listing, const std::vector<SystemCallSet>& sets) {
  for (ir::LocationId at = 0; at < sets.size(); ++at) {
    const Instruction& instruction = listing.lines()[at].instruction;
    const bool returns = instruction.rs1 == registers::ra && instruction.rd == registers::zero;
    if (sets[at].any() && instruction.action() == Action::jump_to_register && !returns) return true;
  }
  return false;
}

/// Each such line gets what the straight code before it has set.
void fill_in_unreached(const Listing& listing, const Platform& platform, std::vector<SystemCallSet>& sets) {
  SystemCallSet known;
  for (ir::LocationId at = 0; at < sets.size(); ++at) {
    const Instruction& instruction = listing.lines()[at].instruction;
    const bool is_reached = sets[at].any();
    if (!is_reached) sets[at] = known.any() ? known : SystemCallSet{}.set();
    known = !is_reached && instruction.falls_through() ? after(platform, instruction, sets[at]) : SystemCallSet{};
  }
}

}  // namespace

std::vector<SystemCallSet> possible_system_calls(const Listing& listing, const Platform& platform, Jumps jumps) {
  const std::vector<Listing::Line>& lines = listing.lines();
  std::vector<SystemCallSet> sets(lines.size());
  std::vector<ir::LocationId> changed;
  const auto add = [&](ir::LocationId index, SystemCallSet calls) {
    if (index == ir::no_id || (sets[index] | calls) == sets[index]) return;
    sets[index] |= calls;
    changed.push_back(index);
  };

  // Venus starts with the number of arguments there.
  add(listing.entry(), platform.is_venus() ? SystemCallSet{}.set() : SystemCallSet{}.set(unset_call));
  SystemCallSet at_jumps;
  while (!changed.empty()) {
    const SystemCallSet spread = at_jumps;
    while (!changed.empty()) {
      const Listing::Line& line = lines[changed.back()];
      const SystemCallSet calls = after(platform, line.instruction, sets[changed.back()]);
      changed.pop_back();
      if (line.instruction.falls_through()) add(line.next, calls);
      add(line.target, calls);
      if (line.instruction.action() == Action::jump_to_register) at_jumps |= calls;
      if (line.instruction.is_jump() && line.instruction.rd != registers::zero) add(line.next, at_jumps);
    }
    if (at_jumps == spread) break;
    for (ir::LocationId index = 0; index < lines.size(); ++index) {
      const Listing::Line& line = lines[index];
      if (jumps == Jumps::anywhere) add(index, at_jumps);
      if (sets[index].any() && line.instruction.is_jump() && line.instruction.rd != 0) add(line.next, at_jumps);
    }
  }
  return sets;
}

std::vector<Request> requests_in(const Listing& listing, const Platform& platform, bool takes_all_code) {
  std::vector<SystemCallSet> sets = possible_system_calls(listing, platform, Jumps::after_calls);
  if (takes_all_code || jumps_to_unknown_places(listing, sets)) fill_in_unreached(listing, platform, sets);
  std::vector<Request> requests;
  for (ir::LocationId at = 0; at < sets.size(); ++at) {
    const Listing::Line& line = listing.lines()[at];
    if (line.instruction.action() != Action::system_call || sets[at].all()) continue;
    for (std::size_t index = 0; index < sets[at].size(); ++index) {
      if (!sets[at][index]) continue;
      requests.push_back(
          {line.position, index < platform.calls.size() ? &platform.calls[index] : nullptr, index == unset_call});
    }
  }
  return requests;
}

}  // namespace brainscan::frontends::riscu
