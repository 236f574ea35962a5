#pragma once

#include "checkers/board.hpp"
#include "checkers/engines/intervals/path.hpp"
#include "checkers/engines/intervals/rung.hpp"
#include "checkers/engines/intervals/subject.hpp"
#include "domains/intervals/valuation.hpp"

namespace brainscan::checkers::intervals {

/// What the parts of one search share.
struct Context {
  Board& board;
  Subject& subject;
  Rung rung;
  domains::Arena arena{rung.is_relational};
  Trail trail;
  /// Some runs have not been followed, so the search proves nothing. This is why.
  std::string_view omission;

  [[nodiscard]] bool has_given_up() const { return !omission.empty() || board.should_stop(); }
};

}  // namespace brainscan::checkers::intervals
