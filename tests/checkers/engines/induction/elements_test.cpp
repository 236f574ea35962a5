#include "checkers/engines/guess/elements.hpp"

#include <fmt/format.h>

#include "checkers/engines/guess/houdini.hpp"
#include "tests/checkers/engines/induction/twins.hpp"
#include "tests/support/dice.hpp"

namespace brainscan::checkers {
namespace {

using tests::tell_apart;

const tests::Provers element_provers{{make_houdini}, {make_element_prover}};

/// One loop fills an array, one may change it, and one tests it. Their ranges and strides differ a little.
std::string array_program(unsigned seed) {
  tests::Dice dice(seed);
  std::string text = "int a[300]; int main(void) { int n = byte();";
  for (const std::string& body :
       {dice.pick({"a[i] = i;", "a[i] = 7;", "a[i] = i + 7;"}),
        dice.pick({";", "if (a[i] == 7) a[i] = 8;", "a[i / 2] = 7;", "if (i == 200) a[3] = 0;"}),
        dice.pick({"assert(a[i] >= 7);", "assert(a[i] >= i);", "assert(a[i] != 0);"})}) {
    const std::array parts{dice.pick({"0", "0", "0", "1"}), dice.pick({"<", "<", "<", "<", "<="}),
                           dice.pick({"1", "1", "1", "1", "2"})};
    text += fmt::format("for (int i = {}; i {} n; i += {}) {}", parts[0], parts[1], parts[2], body);
  }
  return text + "}";
}

}  // namespace

BOOST_AUTO_TEST_SUITE(elements)

BOOST_AUTO_TEST_CASE(they_agree_with_all_runs) {
  tests::hold_against_all_bytes(array_program, 10, element_provers, 50);
}

BOOST_AUTO_TEST_CASE(an_address_may_wait_in_a_temporary) {
  tell_apart(element_provers,
             "int a[9000], n = any(); if (n > 9000) return 0;"
             "for (int i = 0; i < n; i++) a[i] = getchar();"
             "for (int j = 0; j < n; j++) if (a[j]) return 1;",
             "j < n", "j <= n", ir::kinds::uninitialized_variable);
}

BOOST_AUTO_TEST_CASE(the_greatest_element) {
  tell_apart(element_provers,
             "static int a[9000]; int n = any(), most = 0; if (n > 9000) return 0;"
             "for (int i = 0; i < n; i++) { a[i] = any(); if (a[i] > most) most = a[i]; }"
             "for (int i = 0; i < n; i++) assert(a[i] <= most);",
             "a[i] > most", "a[i] > most && i != 8000");
}

BOOST_AUTO_TEST_CASE(every_element_has_been_written) {
  tell_apart(element_provers,
             "int a[9000], n = any(), s = 0; if (n > 9000) return 0;"
             "for (int i = 0; i < n; i++) a[i] = any(); for (int i = 0; i < n; i++) s ^= a[i];",
             "a[i] = any();", "if (i != 8000) a[i] = any();", ir::kinds::uninitialized_variable);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace brainscan::checkers
