#pragma once

#include "checkers/stepper/stepper.hpp"
#include "domains/symbolic.hpp"

namespace brainscan::checkers {

extern template class Stepper<domains::Concrete>;
extern template class Stepper<domains::Symbolic>;

/// Whether the concrete stepper can run the system: it has no value wider than a word, and compares no arrays.
[[nodiscard]] bool is_word_sized(const ir::System& system);

}  // namespace brainscan::checkers
