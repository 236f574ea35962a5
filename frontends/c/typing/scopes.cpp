#include "frontends/c/typing/scopes.hpp"

#include <utility>

namespace brainscan::frontends::c {

void Scopes::close() {
  for (; declared_.size() > scopes_.back().outer_names; declared_.pop_back()) {
    const Declared& last = declared_.back();
    local_[last.space][last.name] = last.hidden;
  }
  innermost_ = scopes_.back().outer_object;
  scopes_.pop_back();
}

std::size_t Scopes::local_index(Space space, std::string_view name) const {
  const auto found = local_[space].find(name);
  return found == local_[space].end() ? none : found->second;
}

const Entity* Scopes::find(Space space, std::string_view name) const {
  if (const std::size_t index = local_index(space, name); index != none) return &declared_[index].entity;
  const auto found = file_[space].find(name);
  return found == file_[space].end() ? nullptr : &found->second;
}

const Entity* Scopes::find_here(Space space, std::string_view name) const {
  if (scopes_.empty()) return find(space, name);
  const std::size_t index = local_index(space, name);
  return index != none && index >= scopes_.back().outer_names ? &declared_[index].entity : nullptr;
}

void Scopes::declare(Space space, std::string_view name, const Entity& entity) {
  if (scopes_.empty()) return declare_at_file_scope(space, name, entity);
  std::size_t& index = local_[space].try_emplace(name, none).first.value();
  declared_.push_back({space, name, entity, std::exchange(index, declared_.size())});
}

void Scopes::bring_to_life(Object& object) {
  object.outer = innermost_;
  object.depth = innermost_ == nullptr ? 1 : innermost_->depth + 1;
  innermost_ = &object;
}

}  // namespace brainscan::frontends::c
