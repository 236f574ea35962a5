#pragma once

#include "ir/system.hpp"
#include "ir/walk.hpp"

namespace brainscan::ir {

/// Straight-line code as one simultaneous step.
struct Block {
  std::vector<Site> sites;
  std::vector<Assignment> assignments;
  Term cost;
};

/// Moves terms, sites and edges back across assignments, so that they speak of the state before them.
class Composer {
 public:
  explicit Composer(System& system);
  Composer(const Composer&) = delete;

  /// Sets the code that is crossed. It is copied.
  void cross(const std::vector<Assignment>& assignments, Term cost);

  Term operator()(Term term) { return substitute_(term); }
  Site operator()(const Site& site);
  /// The crossed code, and then `edge`. Its guard is that of `edge` alone.
  Edge operator()(Edge edge);

  /// `first`, and then `second`. It changes what is crossed.
  Block sequence(const Block& first, const Block& second);

  /// Appends `site` unless it cannot fail once the earlier ones have been passed.
  void add_site(std::vector<Site>& sites, const Site& site) const;

  /// Whether the term loads from an array with stores pending, which could not be forwarded. Running that would mean
  /// copying the array, so such code is left in pieces.
  [[nodiscard]] bool has_pending_load(Term term);
  [[nodiscard]] bool has_pending_load(const std::vector<Site>& sites, const std::vector<Assignment>& assignments);

 private:
  Term without_overwritten_stores(Term array);

  System& system_;
  std::vector<Assignment> crossed_;
  Term crossed_cost_;
  Substitution substitute_;
  std::vector<bool> has_pending_load_;
};

}  // namespace brainscan::ir
