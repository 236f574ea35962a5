#pragma once

#include "checkers/engines/intervals/context.hpp"

// The summary of an endless tape. Its cells are stored as in any array, but for up to two gaps:
//
//     left end | gap | cells around the cursor | gap | last cells | background for ever
//
// Folding moves cells into the gaps, so that only finitely many layouts remain. Before the program can touch a gap,
// the path splits: either the gap is empty, or one more copy of its pattern comes out.
namespace brainscan::checkers::intervals {

/// The same for all folds in one search, so that gaps line up.
struct TapeLayout {
  ir::Word period = 1;    ///< The length of a pattern.
  ir::Word left_end = 1;  ///< The cells before the left gap.
  ir::Word window = 1;    ///< The cells kept on each side of the cursor.
};

/// Whether the program has a tape, and the path knows where its cursor is among the stored cells.
[[nodiscard]] bool can_fold(const Subject& subject, const Path& path);
void fold_tape(Context& context, Path& path, const TapeLayout& layout);

/// The number of stored cells, without the background after them.
[[nodiscard]] ir::Word stored_cells(const Subject& subject, const Path& path);

/// If a gap is within reach of the path's location, gives the path in which it is empty, and leaves the rest in `path`.
[[nodiscard]] std::optional<Path> open_gap(Context& context, Path& path);

/// The last resort: forgets every cell, and leaves a set for the cursor.
void blur_tape(Context& context, Path& path);

/// The numbers of cells that the left gap may hold.
[[nodiscard]] domains::IntervalSet elided_cells(const Subject& subject, const Path& path);

}  // namespace brainscan::checkers::intervals
