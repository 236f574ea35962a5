#pragma once

#include "frontends/c/tree/program.hpp"

namespace brainscan::frontends::c {

/// What the lowering must know of the whole program before it starts.
class Facts {
 public:
  explicit Facts(const Program& program);

  /// If not, it is a term at one location, which `&&`, `||` and `?:` can skip by a guard instead of a branch.
  [[nodiscard]] bool takes_edges(const Expression& expression) const { return effects_[expression.id].takes_edges; }

  bool does_order_matter = false;  ///< Of operands that C lets a compiler evaluate in any order.
  bool has_unassigned_memory = false;
  bool frees = false;
  unsigned copied_sizes = 0;  ///< Of the scalars that are copied whether or not they are assigned.
  ir::Word read_only_blocks = 0;

 private:
  /// In the masks, bit 0 stands for memory, globals and the world, and each other bit for some of the locals.
  struct Effects {
    std::uint64_t reads = 0;
    std::uint64_t writes = 0;
    bool takes_edges = false;
  };

  void add(const Expression& expression);
  void merge(Effects& all, const Expression* part, bool is_unsequenced);
  void merge(Effects& all, const std::vector<Statement>& statements);

  std::vector<Effects> effects_;
};

/// What the procedure returns, if that is all it does.
[[nodiscard]] const Expression* only_result(const Procedure& procedure);

/// Whether the object's block starts unassigned, as opposed to zeros that its initialiser overwrites.
[[nodiscard]] inline bool starts_unassigned(const Object& object) {
  return object.storage != Object::Storage::lasting && (!object.has_initialiser || object.is_in_own_initialiser);
}

}  // namespace brainscan::frontends::c
