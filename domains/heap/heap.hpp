#pragma once

#include "domains/abstract/abstract_state.hpp"

// What allocation does to an abstract state whose arena has `blocks`. See blocks.hpp.
namespace brainscan::domains {

/// Makes the counter of the initial state a leaf. Gives false if some block that is yet to be allocated is not empty.
[[nodiscard]] bool start_heap(AbstractState& state);

/// Names the blocks that have been allocated since the last call, after the state's location. The site's blocks so far
/// grow older. Gives false if the counter has not moved by a small constant, or if a block beyond it has been written.
[[nodiscard]] bool name_new_blocks(AbstractState& state);

/// Gives each address a form in which it can be joined and compared: with one case, `number * 2^k + offset`, and else a
/// term that shares no leaf. Forgets the blocks that no address leads to.
void tidy_heap(AbstractState& state);

}  // namespace brainscan::domains
