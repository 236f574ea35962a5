#include "checkers/result.hpp"

#include <array>

#include "ir/constant_array.hpp"

namespace brainscan::checkers {

std::string_view name(Engine engine) {
  static constexpr std::array<std::string_view, 6> names{"auto", "intervals", "bmc", "induction", "fuzz", "custom"};
  return names[static_cast<std::size_t>(engine)];
}

std::string_view name(Verdict verdict) {
  static constexpr std::array<std::string_view, 5> names{"safe", "bounded", "possible", "unknown", "unsafe"};
  return names[static_cast<std::size_t>(verdict)];
}

FreeValue free_value(const ir::Terms& terms, ir::Step frame, ir::VariableId variable, ir::Term value) {
  if (!terms.sort(value).is_array()) return {frame, variable, terms.bits(value)};
  const std::optional<ir::ConstantArray> contents = ir::constant_array(terms, value);
  if (!contents) throw InternalError("a solver gave no contents for an array");
  FreeValue result{frame, variable, terms.bits(contents->background)};
  for (const auto& [index, element] : contents->elements) result.elements[terms.bits(index)] = terms.bits(element);
  return result;
}

std::string engine_name(const Result& result) {
  const bool shows_domain = result.engine == Engine::intervals && !result.domain.empty();
  return std::string(name(result.engine)) + (shows_domain ? ":" + result.domain : "");
}

}  // namespace brainscan::checkers
