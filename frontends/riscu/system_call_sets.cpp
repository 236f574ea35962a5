#include "frontends/riscu/system_call_sets.hpp"

#include <algorithm>

namespace brainscan::frontends::riscu {
namespace {

SystemCallSet call_numbered(ir::Word number) {
  return SystemCallSet{}.set(std::ranges::find(system_call_numbers, number) - system_call_numbers.begin());
}

/// Empty if the run cannot go on.
SystemCallSet after(const Instruction& instruction, SystemCallSet before) {
  if (instruction.action() == Action::system_call) {
    for (std::size_t call = 0; call < before.size(); ++call) {
      if (!returns(static_cast<SystemCall>(call))) before.reset(call);
    }
  }
  if (instruction.rd != registers::a7 || instruction.action() == Action::nothing) return before;
  const bool is_constant = instruction.action() == Action::compute && instruction.opcode->meaning.op == ir::Op::add &&
                           instruction.rs1 == registers::zero && instruction.rs2 == registers::zero;
  return is_constant ? call_numbered(instruction.immediate) : SystemCallSet{}.set();
}

}  // namespace

std::vector<SystemCallSet> possible_system_calls(const Listing& listing) {
  const std::vector<Listing::Line>& lines = listing.lines();
  std::vector<SystemCallSet> sets(lines.size());
  std::vector<ir::LocationId> changed;
  const auto add = [&](ir::LocationId index, SystemCallSet calls) {
    if (index == ir::no_id || (sets[index] | calls) == sets[index]) return;
    sets[index] |= calls;
    changed.push_back(index);
  };

  add(listing.entry(), call_numbered(0));
  SystemCallSet anywhere;
  while (!changed.empty()) {
    SystemCallSet at_jumps = anywhere;
    while (!changed.empty()) {
      const Listing::Line& line = lines[changed.back()];
      const SystemCallSet calls = after(line.instruction, sets[changed.back()]);
      changed.pop_back();
      if (line.instruction.falls_through()) add(line.next, calls);
      add(line.target, calls);
      if (line.instruction.action() == Action::jump_to_register) at_jumps |= calls;
    }
    if (at_jumps == anywhere) break;
    anywhere = at_jumps;
    for (ir::LocationId index = 0; index < lines.size(); ++index) add(index, anywhere);
  }
  return sets;
}

}  // namespace brainscan::frontends::riscu
