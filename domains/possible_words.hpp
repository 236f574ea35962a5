#pragma once

#include <tsl/robin_map.h>

#include <vector>

#include "ir/terms.hpp"

namespace brainscan::domains {

/// Lists the words that a term can take, where those are few. That turns an access at a symbolic address into a choice
/// among concrete ones. A list may hold too many words, never too few.
class PossibleWords {
 public:
  static constexpr std::size_t most = 256;

  explicit PossibleWords(const ir::Terms& terms) : terms_(&terms) {}

  /// Ascending. Empty if there are too many.
  std::vector<ir::Word> operator()(ir::Term root);

 private:
  [[nodiscard]] std::vector<ir::Word> within_bounds(ir::Term term) const;
  [[nodiscard]] std::vector<ir::Word> from_operands(ir::Term term) const;
  [[nodiscard]] bool is_opaque(ir::Term term) const;
  [[nodiscard]] std::vector<ir::Word> known(ir::Term term) const;

  const ir::Terms* terms_;
  tsl::robin_map<ir::Term, std::vector<ir::Word>> known_;
};

}  // namespace brainscan::domains
