#pragma once

#include <stdexcept>

#include "ir/system.hpp"

namespace brainscan::ir {

/// A system breaks a rule of ir/system.hpp. That is a fault of its front end, not of the program.
class InvalidSystem : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

/// Throws InvalidSystem, naming the place and the rule, unless the system as a front end made it is well formed: its
/// ids are in range, its terms have the right sorts and speak only of its variables, its initial values have no cycle,
/// and each array with a cursor is used as promised. The time is linear in the system's size.
void validate(const System& system);

}  // namespace brainscan::ir
