#pragma once

#include "frontends/riscu/machine.hpp"
#include "ir/explainer.hpp"

namespace brainscan::frontends::riscu {

/// Says why an instruction has failed: at which address, and what lies there.
[[nodiscard]] std::shared_ptr<const ir::Explainer> make_explainer(std::shared_ptr<const Listing> listing,
                                                                  const Machine& machine);

}  // namespace brainscan::frontends::riscu
