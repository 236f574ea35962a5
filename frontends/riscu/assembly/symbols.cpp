#include "frontends/riscu/assembly/symbols.hpp"

#include <fmt/format.h>

namespace brainscan::frontends::riscu {
namespace {

std::string numbered_key(Token number, ir::Word instance) { return fmt::format("{}:{}", number, instance); }

template <class Value>
std::optional<Value> look_up(const tsl::robin_map<std::string, Value>& table, const std::string& key) {
  const auto found = table.find(key);
  return found != table.end() ? std::optional{found->second} : std::nullopt;
}

}  // namespace

void Symbols::begin_file() {
  values_.of_files.emplace_back();
  constants_.clear();
  times_defined_.clear();
  bindings_.clear();
  labels_.clear();
}

std::optional<std::string> Symbols::end_file() {
  for (const auto& [name, binding] : bindings_) {
    std::optional<ir::Word> value = look_up(constants_, name);
    if (!value) value = look_up(values_.of_files.back(), name);
    if (!value || binding == Binding::local) continue;
    const std::optional<Binding> earlier = look_up(global_bindings_, name);
    if (earlier == Binding::global && binding == Binding::global) return name;
    if (earlier && binding == Binding::weak) continue;
    values_.globals[name] = *value;
    global_bindings_[name] = binding;
  }
  return std::nullopt;
}

std::optional<Symbols::Binding> Symbols::binding_of(Token name) const { return look_up(bindings_, std::string(name)); }

bool Symbols::define_label(Token name, ir::Word address) {
  labels_.push_back(is_decimal(name) ? numbered_key(name, ++times_defined_[std::string(name)]) : std::string(name));
  return values_.of_files.back().emplace(labels_.back(), address).second;
}

bool Symbols::define_constant(Token name, ir::Word value) {
  const std::string key(name);
  if (!values_.of_files.back().emplace(key, value).second && !constants_.contains(key)) return false;
  constants_[key] = value;
  return true;
}

void Symbols::move_labels(ir::Word from, ir::Word to) {
  for (const std::string& label : labels_) {
    ir::Word& address = values_.of_files.back().at(label);
    if (address == from) address = to;
  }
  // Labels that are left behind now can never be at the end again.
  std::erase_if(labels_, [&](const std::string& label) { return values_.of_files.back().at(label) != to; });
}

std::string Symbols::key_of(Token name) const {
  const Token number = name.substr(0, name.size() - 1);
  if (!is_decimal(number)) return std::string(name);
  return numbered_key(number, look_up(times_defined_, std::string(number)).value_or(0) + (name.back() == 'f' ? 1 : 0));
}

std::optional<ir::Word> Symbols::value_of(Token name) const {
  const std::string key = key_of(name);
  if (const auto constant = look_up(constants_, key)) return constant;
  if (look_up(bindings_, key) == Binding::weak) return look_up(assumed_->globals, key).value_or(0);
  if (const auto defined = look_up(values_.of_files.back(), key)) return defined;
  if (const std::size_t file = values_.of_files.size() - 1; file < assumed_->of_files.size()) {
    if (const auto ahead = look_up(assumed_->of_files[file], key)) return ahead;
  }
  return look_up(assumed_->globals, key);
}

}  // namespace brainscan::frontends::riscu
