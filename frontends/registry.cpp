#include "frontends/registry.hpp"

#include <algorithm>
#include <array>

#include "frontends/brainfuck/brainfuck.hpp"
#include "frontends/btor2/btor2.hpp"
#include "frontends/c/c.hpp"
#include "frontends/riscu/riscu.hpp"

namespace brainscan::frontends {
namespace {

template <class Predicate>
const FrontEnd* first_that(const Predicate& fits) {
  const auto found = std::ranges::find_if(all_front_ends(), fits);
  return found == all_front_ends().end() ? nullptr : &*found;
}

}  // namespace

std::span<const FrontEnd> all_front_ends() {
  // Those that judge by content come before those that judge by name.
  static const std::array front_ends{
      riscu::front_end, brainfuck::front_end, c::c_front_end, c::cstar_front_end, btor2::front_end,
  };
  return front_ends;
}

const FrontEnd* front_end_named(std::string_view name) {
  return first_that([&](const FrontEnd& front_end) { return front_end.name == name; });
}

const FrontEnd* front_end_for(const ir::SourceFile& file) {
  return first_that([&](const FrontEnd& front_end) { return front_end.recognises(file); });
}

}  // namespace brainscan::frontends
