// Checks two programs with a domain of our own, and with the built-in ones.

#include "parity.hpp"

#include <algorithm>
#include <iostream>

#include "checkers/check.hpp"
#include "frontends/registry.hpp"

int main() {
  using namespace brainscan;
  std::vector domains{domains::abstraction_of<Parity>("parity")};
  domains.insert(domains.end(), domains::abstractions().begin(), domains::abstractions().end());
  // The first counter stays even, and the second stays below 10.
  for (const std::string step : {"n = n + 2; assert(n != 7);", "if (n < 9) n = n + 1; assert(n != 10);"}) {
    const std::string text =
        "uint64_t c[1]; uint64_t main() { uint64_t n = 0; while (read(0, c, 1)) { " + step + " } }";
    const ir::System system = frontends::front_end_named("cstar")->lower({.files = {{"counter.cstar", text}}});
    std::cout << step;
    for (const domains::Abstraction& domain : domains) {
      const checkers::Result result =
          checkers::check(system, {.engine = checkers::Engine::intervals, .domain = &domain});
      const auto assertion = std::ranges::find(system.checks, ir::kinds::assertion, &ir::Check::kind);
      std::cout << (&domain == &domains.front() ? "  " : ", ") << domain.name << ": "
                << name(result.checks[assertion - system.checks.begin()].verdict);
    }
    std::cout << '\n';
  }
}
