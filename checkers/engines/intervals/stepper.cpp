#include "checkers/stepper/stepper_impl.hpp"
#include "domains/intervals/interval_domain.hpp"

namespace brainscan::checkers {

template class Stepper<domains::IntervalDomain>;

}  // namespace brainscan::checkers
