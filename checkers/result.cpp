#include "checkers/result.hpp"

#include <array>

namespace brainscan::checkers {

std::string_view name(Engine engine) {
  static constexpr std::array<std::string_view, 5> names{"auto", "intervals", "bmc", "induction", "fuzz"};
  return names[static_cast<std::size_t>(engine)];
}

std::string_view name(Verdict verdict) {
  static constexpr std::array<std::string_view, 5> names{"safe", "bounded", "possible", "unknown", "unsafe"};
  return names[static_cast<std::size_t>(verdict)];
}

}  // namespace brainscan::checkers
