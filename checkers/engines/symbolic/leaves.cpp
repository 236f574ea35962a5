#include "checkers/engines/symbolic/leaves.hpp"

#include "checkers/stepper/input.hpp"

namespace brainscan::checkers {

using ir::Term;

Leaves::Leaves(const ir::System& system, ir::Terms& terms) : system_(system), terms_(terms) {
  for (const ir::Location& location : system.locations) {
    for (const ir::Edge& edge : location.edges) {
      notices_end_ = notices_end_ || notices_end_of_input(edge.effect);
    }
  }
}

Term Leaves::byte(std::size_t position) { return at(position).byte; }
Term Leaves::delivered(std::size_t position) { return at(position).delivered; }

const Leaves::Position& Leaves::at(std::size_t position) {
  while (positions_.size() <= position) {
    const std::size_t next = positions_.size();
    const Term delivered = notices_end_ ? add(Kind::delivered, next, ir::no_id, {1}) : ir::Terms::yes;
    const Term byte = add(Kind::byte, next, ir::no_id, {8});
    if (notices_end_) {
      facts_.push_back(terms_.bit_or(delivered, terms_.eq(byte, 0)));
      if (next > 0) facts_.push_back(terms_.bit_or(terms_.bit_not(delivered), positions_.back().delivered));
    }
    positions_.push_back({byte, delivered});
  }
  return positions_[position];
}

Term Leaves::free(ir::Step frame, ir::VariableId variable) {
  Term& leaf = free_[{frame, variable}];
  if (!leaf) leaf = add(Kind::free, frame, variable, system_.variables[variable].sort);
  return leaf;
}

Term Leaves::add(Kind kind, std::uint64_t place, ir::VariableId variable, ir::Sort sort) {
  leaves_.push_back({kind, place, variable, terms_.variable(leaves_.size(), sort)});
  return leaves_.back().term;
}

std::string Leaves::describe(const Leaf& leaf) const {
  const std::string place = std::to_string(leaf.place);
  if (leaf.kind == Kind::free) return system_.variables[leaf.variable].name + " at step " + place;
  return leaf.kind == Kind::byte ? "input byte " + place : "whether the input has a byte " + place;
}

}  // namespace brainscan::checkers
