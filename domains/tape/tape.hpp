#pragma once

#include "domains/abstract/abstract_state.hpp"

// The summary of an endless tape. Its cells are stored as in any array, but for up to two gaps:
//
//     left end | gap | cells around the cursor | gap | last cells | background for ever
//
// Folding moves cells into the gaps, so that only finitely many layouts remain. Before the program can touch a gap,
// the state splits: either the gap is empty, or one more copy of its pattern comes out.
namespace brainscan::domains {

/// The same for all folds in one search, so that gaps line up.
struct TapeLayout {
  ir::Word period = 1;    ///< The length of a pattern.
  ir::Word left_end = 1;  ///< The cells before the left gap.
  ir::Word window = 1;    ///< The cells kept on each side of the cursor.
};

/// Whether the program has a tape, and the state knows where its cursor is among the stored cells.
[[nodiscard]] bool can_fold(const AbstractState& state);
void fold_tape(AbstractState& state, const TapeLayout& layout);

/// The number of stored cells, without the background after them.
[[nodiscard]] ir::Word stored_cells(const AbstractState& state);

/// If a gap is within reach of the state's location, gives the state in which it is empty, and leaves the rest in
/// `state`.
[[nodiscard]] std::optional<AbstractState> open_gap(AbstractState& state);

/// The last resort: forgets every cell, and leaves a set for the cursor.
void blur_tape(AbstractState& state);

/// The numbers of cells that the left gap may hold.
[[nodiscard]] IntervalSet elided_cells(const AbstractState& state);

}  // namespace brainscan::domains
