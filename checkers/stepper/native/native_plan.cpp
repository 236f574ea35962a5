#include "checkers/stepper/native/native_plan.hpp"

namespace brainscan::checkers {

NativePlan::NativePlan(const Code& code, std::span<const Instruction> instructions, std::size_t host_registers)
    : is_cold_(instructions.size()) {
  bool is_cold = false;
  for (std::size_t at = instructions.size(); at-- > 0;) {
    const Opcode opcode = instructions[at].opcode;
    is_cold_[at] = is_cold = opcode >= Opcode::site || (is_cold && falls_through(opcode));
  }
  find_temporaries(code, instructions);
  assign_hosts(instructions, host_registers);
}

std::optional<std::size_t> NativePlan::host_of(Register slot) const {
  const auto found = numbers_.find(slot);
  return found == numbers_.end() ? std::nullopt : temporaries_[found->second].host;
}

void NativePlan::find_temporaries(const Code& code, std::span<const Instruction> instructions) {
  for (std::size_t at = 0; at < instructions.size(); ++at) {
    if (is_cold_[at]) continue;
    const Instruction& instruction = instructions[at];
    for (const Register source : sources_of(instruction)) {
      if (const auto found = numbers_.find(source); found != numbers_.end())
        temporaries_[found->second].last_read_at = at;
    }
    if (instruction.opcode > Opcode::load || code.is_variable(instruction.d)) continue;
    numbers_[instruction.d] = temporaries_.size();
    temporaries_.push_back({instruction.d, at, at});
  }
}

void NativePlan::assign_hosts(std::span<const Instruction> instructions, std::size_t host_registers) {
  std::vector<Temporary*> holders(host_registers);
  for (Temporary& temporary : temporaries_) {
    const Instruction& writer = instructions[temporary.written_at];
    const auto is_free = [&](const Temporary* holder) {
      if (holder == nullptr || holder->last_read_at < temporary.written_at) return true;
      return holder->last_read_at == temporary.written_at && holder->slot == writer.a &&
             std::ranges::count(sources_of(writer), writer.a) == 1;
    };
    auto place = std::ranges::find_if(holders, is_free);
    if (place == holders.end()) {
      // The one that is needed for longest stays in memory.
      place = std::ranges::max_element(holders, {}, &Temporary::last_read_at);
      if ((*place)->last_read_at <= temporary.last_read_at) continue;
      (*place)->host.reset();
    }
    temporary.host = static_cast<std::size_t>(place - holders.begin());
    *place = &temporary;
  }
}

}  // namespace brainscan::checkers
