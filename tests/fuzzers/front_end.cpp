// Gives arbitrary bytes to the front end that BRAINSCAN_LANG names. It must make a system of them, or refuse them at a
// place within the file.

#include <cstdlib>

#include "frontends/registry.hpp"

namespace {

const brainscan::frontends::FrontEnd& chosen_front_end() {
  const char* const name = std::getenv("BRAINSCAN_LANG");
  const auto* const front_end = brainscan::frontends::front_end_named(name != nullptr ? name : "");
  if (front_end == nullptr) throw std::invalid_argument("set BRAINSCAN_LANG to a language, as for --lang");
  return *front_end;
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer sets the name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  using brainscan::ir::Position;
  static const auto& front_end = chosen_front_end();
  const auto require_in_file = [&](Position position) {
    if (position.offset != Position::none && position.offset > size) std::abort();
  };
  try {
    const brainscan::ir::System system = front_end.lower({.files = {{"input", {bytes, bytes + size}}}});
    for (const brainscan::ir::Check& check : system.checks) {
      require_in_file(check.position);
      if (check.position.pc != Position::none && system.origin->disassemble(check.position.pc).empty()) std::abort();
    }
  } catch (const brainscan::frontends::SourceError& error) {
    require_in_file(error.position);
  }
  return 0;
}
