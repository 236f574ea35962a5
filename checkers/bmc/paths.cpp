#include "checkers/bmc/paths.hpp"

namespace brainscan::checkers {

using ir::Term;

namespace {

/// How far back a path is searched or written out again. Going all the way would take quadratic time in long loops.
constexpr std::uint32_t reach = 24;

}  // namespace

Tables::Lanes Paths::lanes_of(const Path* path, Term atom) {
  for (std::uint32_t hops = 0; path != nullptr && hops < reach; ++hops, path = path->about_another_atom) {
    if (path->atom == atom) return path->lanes;
  }
  return ~Tables::Lanes{};
}

const Path* Paths::assume(const Path* path, Term condition) {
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
    const Path* earlier = path;
    for (std::uint32_t hops = 0; earlier != nullptr && hops < reach; ++hops, earlier = earlier->parent) {
      if (earlier->last == condition) return path;
      if (earlier->last == opposite) return nullptr;
    }
  }
  const Term whole = terms_.bit_and(path->whole, condition);
  if (whole == ir::Terms::no) return nullptr;
  return &paths_.emplace_back(
      Path{.parent = path,
           .depth = path->depth + 1,
           .age = static_cast<std::uint32_t>(paths_.size()),
           .last = condition,
           .whole = whole,
           .atom = atom,
           .lanes = lanes,
           .about_another_atom = path->atom && path->atom != atom ? path : path->about_another_atom,
           .has_only_atoms = atom && path->has_only_atoms});
}

Paths::Junction Paths::join(const Path* first, const Path* second) {
  const Path* common = first;
  for (const Path* other = second; common != other;) {
    const Path*& deeper = common->depth > other->depth ? common : other;
    deeper = deeper->parent;
  }
  const Term is_first = since(first, common);
  const Term is_second = since(second, common);
  const Path* either = assume(common, terms_.bit_or(is_first, is_second));
  // If neither can hold, either will do.
  if (either == nullptr) return {first, ir::Terms::yes};
  either->is_feasible = either->is_feasible || first->is_feasible || second->is_feasible;
  return {either, first->depth <= second->depth ? is_first : terms_.bit_not(is_second)};
}

Term Paths::since(const Path* path, const Path* ancestor) {
  if (path->depth - ancestor->depth > reach) return path->whole;
  Term conjunction = ir::Terms::yes;
  for (; path != ancestor; path = path->parent) conjunction = terms_.bit_and(path->last, conjunction);
  return conjunction;
}

}  // namespace brainscan::checkers
