#include "checkers/engines/bmc/path_conditions.hpp"

#include "checkers/engines/bmc/tuning.hpp"

namespace brainscan::checkers {

using ir::Term;

Tables::Lanes PathConditions::lanes_of(const PathCondition* path, Term atom) {
  for (std::uint32_t hops = 0; path != nullptr && hops < bmc_tuning.path_reach;
       ++hops, path = path->about_another_atom) {
    if (path->atom == atom) return path->lanes;
  }
  return ~Tables::Lanes{};
}

const PathCondition* PathConditions::assume(const PathCondition* path, Term condition) {
  if (condition == ir::Terms::yes) return path;
  const Term atom = tables_.atom_of(condition);
  Tables::Lanes lanes;
  if (atom) {
    const Tables::Lanes before = lanes_of(path, atom);
    lanes = before & tables_.lanes_where(condition);
    if (lanes.none()) return nullptr;
    if (lanes == before) return path;
  } else {
    const Term opposite = terms_.bit_not(condition);
    const PathCondition* earlier = path;
    for (std::uint32_t hops = 0; earlier != nullptr && hops < bmc_tuning.path_reach;
         ++hops, earlier = earlier->parent) {
      if (earlier->last == condition) return path;
      if (earlier->last == opposite) return nullptr;
    }
  }
  const Term whole = terms_.bit_and(path->whole, condition);
  if (whole == ir::Terms::no) return nullptr;
  return &paths_.emplace_back(
      PathCondition{.parent = path,
                    .depth = path->depth + 1,
                    .age = static_cast<std::uint32_t>(paths_.size()),
                    .last = condition,
                    .whole = whole,
                    .atom = atom,
                    .lanes = lanes,
                    .about_another_atom = path->atom && path->atom != atom ? path : path->about_another_atom,
                    .has_only_atoms = atom && path->has_only_atoms});
}

PathConditions::Junction PathConditions::join(const PathCondition* first, const PathCondition* second) {
  const PathCondition* common = first;
  for (const PathCondition* other = second; common != other;) {
    const PathCondition*& deeper = common->depth > other->depth ? common : other;
    deeper = deeper->parent;
  }
  const Term is_first = since(first, common);
  const Term is_second = since(second, common);
  const PathCondition* either = assume(common, terms_.bit_or(is_first, is_second));
  // Both are unsatisfiable, so it does not matter which is kept.
  if (either == nullptr) return {first, ir::Terms::yes};
  either->is_feasible = either->is_feasible || first->is_feasible || second->is_feasible;
  return {either, first->depth <= second->depth ? is_first : terms_.bit_not(is_second)};
}

Term PathConditions::since(const PathCondition* path, const PathCondition* ancestor) {
  if (path->depth - ancestor->depth > bmc_tuning.path_reach) return path->whole;
  Term conjunction = ir::Terms::yes;
  for (; path != ancestor; path = path->parent) conjunction = terms_.bit_and(path->last, conjunction);
  return conjunction;
}

}  // namespace brainscan::checkers
