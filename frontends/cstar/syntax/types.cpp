#include "frontends/cstar/syntax/types.hpp"

#include "frontends/cstar/syntax/errors.hpp"

namespace brainscan::frontends::cstar {

Type Types::array_of(Type element, ir::Word length, ir::Position position) {
  if (length == 0) throw SourceError(position, "an array needs at least one element");
  if (length > machine_bytes / size_of(element)) throw SourceError(position, "the array is larger than 4 GiB");
  arrays_.push_back({element, length * size_of(element)});
  return {Type::Kind::array, static_cast<std::uint32_t>(arrays_.size() - 1)};
}

Type Types::struct_pointer(std::string_view name) {
  const auto [entry, is_new] = struct_indexes_.try_emplace(name, structs_.size());
  if (is_new) structs_.push_back({.name = name});
  return {Type::Kind::struct_pointer, entry->second};
}

void Types::define(Type struct_pointer, ir::Position position) {
  Struct& defined = structs_[struct_pointer.index];
  if (defined.is_defined) throw SourceError(position, "the struct " + quoted(defined.name) + " is defined twice");
  defined.is_defined = true;
}

void Types::add_member(Type struct_pointer, std::string_view name, Type type, ir::Position position) {
  Struct& owner = structs_[struct_pointer.index];
  if (!owner.members.try_emplace(name, Member{array_of(type, 1, position), owner.bytes}).second) {
    throw SourceError(position, "the member " + quoted(name) + " is declared twice");
  }
  owner.bytes += size_of(type);
}

const Types::Struct& Types::definition(Type struct_pointer, ir::Position position) const {
  const Struct& found = structs_[struct_pointer.index];
  if (!found.is_defined) throw SourceError(position, "the struct " + quoted(found.name) + " is not defined");
  return found;
}

const Types::Member& Types::member(Type type, std::string_view name, ir::Position position) const {
  if (type.kind != Type::Kind::struct_pointer) {
    throw SourceError(position, "'->' needs a pointer to a struct, not " + describe(type));
  }
  const Struct& owner = definition(type, position);
  const auto found = owner.members.find(name);
  if (found == owner.members.end()) {
    throw SourceError(position, "the struct " + quoted(owner.name) + " has no member " + quoted(name));
  }
  return found->second;
}

ir::Word Types::size_of(Type type) const { return type.is_array() ? arrays_[type.index].bytes : word_bytes; }

ir::Word Types::stride(Type pointer, ir::Position position) const {
  if (pointer.kind == Type::Kind::struct_pointer) return definition(pointer, position).bytes;
  return size_of(pointee(pointer, position));
}

Type Types::pointee(Type type, ir::Position position) const {
  if (type.kind == Type::Kind::struct_pointer) refuse_construct(position, "a struct as a value");
  return type.is_array() ? arrays_[type.index].element : integer_type;
}

std::string Types::describe(Type type) const {
  if (type.kind == Type::Kind::struct_pointer) return "struct " + std::string(structs_[type.index].name) + "*";
  return type.is_void() ? "void" : type.is_pointer() ? "uint64_t*" : "uint64_t";
}

}  // namespace brainscan::frontends::cstar
