#pragma once

#include <boost/container/flat_map.hpp>
#include <memory>

#include "domains/intervals/interval_set.hpp"
#include "ir/terms.hpp"

namespace brainscan::domains {

/// What a state has learnt from guards: each of these terms is a word of its set. A state stands for the runs that
/// some choice of words for its leaves gives, among the choices that make all its facts true.
using Facts = boost::container::flat_map<ir::Term, std::shared_ptr<const IntervalSet>>;

}  // namespace brainscan::domains
