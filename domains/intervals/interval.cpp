#include "domains/intervals/interval.hpp"

namespace brainscan::domains {

Interval Interval::abstract(const IntervalSet& words) {
  const auto hull = [](const IntervalSet& set) {
    return IntervalSet::between(set.least(), set.greatest(), set.width());
  };
  // Adding the sign bit turns the signed order into the unsigned one, and back.
  const ir::Word sign = ir::sign_bit(words.width());
  const IntervalSet as_unsigned = hull(words);
  const IntervalSet as_signed = shifted(hull(shifted(words, sign)), sign);
  return Interval(as_signed.size() < as_unsigned.size() ? as_signed : as_unsigned);
}

}  // namespace brainscan::domains
