#include "checkers/stepper/instances.hpp"

#include "checkers/stepper/stepper_impl.hpp"

namespace brainscan::checkers {

template class Stepper<domains::Concrete>;
template class Stepper<domains::Symbolic>;

bool is_word_sized(const ir::System& system) {
  const ir::Terms& terms = system.terms;
  for (ir::Term term{1}; term.id < terms.size(); ++term.id) {
    const ir::Node& node = terms[term];
    if (std::max(node.sort.width, node.sort.index_width) > ir::word_width) return false;
    if (node.op == ir::Op::eq && terms.sort(node.args[0]).is_array()) return false;
  }
  return true;
}

}  // namespace brainscan::checkers
