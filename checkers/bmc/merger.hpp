#pragma once

#include "checkers/bmc/bundle.hpp"

namespace brainscan::checkers {

/// Merges the bundles that have met at one location with one call stack into `ite` terms.
class Merger {
 public:
  Merger(const ir::Program& program, Oracle& oracle, Paths& paths, std::function<bool()> should_stop);

  /// Leaves one bundle for each combination of partition keys, or more once it should stop.
  void merge(std::vector<Bundle>& bundles);

  std::vector<Gap> gaps;
  std::uint64_t merges = 0;

 private:
  using Key = std::vector<std::pair<ir::Word, ir::Term>>;

  [[nodiscard]] Key key_of(const Bundle& bundle) const;

  void absorb(Bundle& into, const Bundle& other);

  const ir::Program& program_;
  domains::Symbolic& domain_;
  Paths& paths_;
  std::function<bool()> should_stop_;
  std::vector<ir::VariableId> keys_;
};

}  // namespace brainscan::checkers
