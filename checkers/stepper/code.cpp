#include "checkers/stepper/code.hpp"

#include "checkers/stepper/block_compiler.hpp"

namespace brainscan::checkers {

Code::Code(const ir::System& system, CodeOptions options)
    : system_(&system),
      options_(options),
      starts_(system.locations.size(), ir::no_id),
      array_of_(system.variables.size(), ir::no_id),
      registers_(system.variables.size()),
      held_in_(system.terms.size(), ir::no_id) {
  for (ir::VariableId id = 0; id < system.variables.size(); ++id) {
    const ir::Variable& variable = system.variables[id];
    if (variable.sort.is_array()) {
      array_of_[id] = static_cast<std::uint32_t>(array_registers_++);
      array_variables_.push_back(id);
    }
    held_in_[variable.term.id] = variable.sort.is_array() ? array_of_[id] : id;
  }
}

std::uint32_t Code::compile(ir::LocationId location) {
  starts_[location] = static_cast<std::uint32_t>(instructions_.size());
  BlockCompiler{*this}.compile(location);
  ends_.push_back(static_cast<std::uint32_t>(instructions_.size()));
  return starts_[location];
}

std::uint32_t Code::compile_initialisation() {
  const auto start = static_cast<std::uint32_t>(instructions_.size());
  BlockCompiler{*this}.compile_initialisation();
  return start;
}

ir::LocationId Code::location_at(ir::Word address) {
  if (const auto known = known_addresses_.find(address); known != known_addresses_.end()) return known->second;
  const auto found = system_->addresses.find(address);
  return found == system_->addresses.end() ? ir::no_id : known_addresses_[address] = found->second;
}

}  // namespace brainscan::checkers
