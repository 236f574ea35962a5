#include "checkers/stepper/stepper_impl.hpp"
#include "domains/abstract/shadows.hpp"

namespace brainscan::checkers {

template class Stepper<domains::AbstractShadows>;

}  // namespace brainscan::checkers
