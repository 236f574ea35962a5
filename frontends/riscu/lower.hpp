#pragma once

#include "frontends/front_end.hpp"
#include "frontends/riscu/image.hpp"

namespace brainscan::frontends::riscu {

/// Makes a location of each instruction. Throws SourceError if the image cannot start, breaks `source.strict`, or asks
/// a simulator for a service that is not modelled.
[[nodiscard]] ir::System lower(const Image& image, const Source& source, ir::Origin& origin);

}  // namespace brainscan::frontends::riscu
