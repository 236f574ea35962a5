#pragma once

#include <boost/container/flat_map.hpp>
#include "domains/intervals/interval_set.hpp"
#include "ir/terms.hpp"

namespace brainscan::domains {

/// What a state has learnt from guards: each of these terms is a word of its set.
using Facts = boost::container::flat_map<ir::Term, IntervalSet>;

}  // namespace brainscan::domains
