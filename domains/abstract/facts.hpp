#pragma once

#include <boost/container/flat_map.hpp>
#include <memory>
#include "domains/intervals/interval_set.hpp"
#include "ir/terms.hpp"

namespace brainscan::domains {

struct Pack;

/// What a state has learnt from guards: each of these terms is a word of its set.
struct Facts : boost::container::flat_map<ir::Term, IntervalSet> {
  using flat_map::flat_map;

  /// The octagon of its last join, or null.
  std::shared_ptr<const Pack> pack;
};

}  // namespace brainscan::domains
