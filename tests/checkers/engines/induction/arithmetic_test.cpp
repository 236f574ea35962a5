#include <boost/algorithm/string/replace.hpp>
#include <boost/test/unit_test.hpp>

#include "checkers/engines/guess/polynomials.hpp"
#include "checkers/engines/guess/vanishing.hpp"
#include "checkers/engines/horn/spacer.hpp"
#include "checkers/engines/induction/relation_builder.hpp"
#include "ir/transforms/select_checks.hpp"
#include "tests/support/engines.hpp"
#include "tests/support/programs.hpp"

namespace brainscan::checkers {
namespace {

/// `body` is that of `main` in C, and has one assertion. `any()` gives any `int`.
bool proves(const EngineEntry& prover, const std::string& body) {
  const ir::System whole = tests::lowered("c",
                                          "#include <assert.h>\nint __VERIFIER_nondet_int(void);\n"
                                          "#define any __VERIFIER_nondet_int\nint main(void) {" +
                                              body + " return 0; }");
  const ir::System system = ir::without_kinds(whole, std::array<std::string_view, 1>{ir::kinds::signed_overflow});
  const Result result = tests::result_of(system, {{make_relation_builder}, prover});
  return tests::result_for("assertion", system, result).verdict == Verdict::safe;
}

/// The program is proved, and its twin, which has `fault` in place of `part`, is not.
void tell_apart(const EngineEntry& prover, const std::string& body, const std::string& part, const std::string& fault) {
  BOOST_TEST_INFO_SCOPE(body);
  BOOST_TEST(proves(prover, body));
  BOOST_TEST(!proves(prover, boost::replace_first_copy(body, part, fault)));
}

const EngineEntry polynomials{make_polynomial_prover};
const EngineEntry spacer{make_spacer};

}  // namespace

BOOST_AUTO_TEST_SUITE(arithmetic)

BOOST_AUTO_TEST_CASE(fits_the_sum_of_squares) {
  std::set<std::vector<std::int64_t>> points;
  for (std::int64_t n = -30; n < 30; ++n) points.insert({n, n * (n + 1) * (2 * n + 1) / 6});
  const auto found = vanishing_polynomials(points);
  BOOST_TEST_REQUIRE(found.size() == 1);
  std::vector<std::int64_t> factors;
  for (const Addend& addend : found.front()) factors.push_back(addend.factor);
  BOOST_TEST(factors == (std::vector<std::int64_t>{1, -6, 3, 2}));
}

BOOST_AUTO_TEST_CASE(sums_of_powers) {
  tell_apart(polynomials,
             "unsigned n = any(), i = 0, s = 0; while (i < n) { i++; s += i * i; }"
             "assert(6 * s == n * (n + 1) * (2 * n + 1));",
             "i < n", "i < n && i != 4000000000u");
}

BOOST_AUTO_TEST_CASE(division_by_subtraction) {
  tell_apart(polynomials,
             "int a = any(), b = any(), q = 0, r = a; if (b < 1) return 0; while (r >= b) { r -= b; q++; }"
             "assert(q * b + r == a);",
             "q++", "q += 1 + (r == 123456789)");
}

BOOST_AUTO_TEST_CASE(multiplication_by_halving) {
  tell_apart(polynomials,
             "unsigned a = any(), b = any(), x = a, y = b, z = 0;"
             "while (y != 0) { if (y % 2 == 1) z += x; x *= 2; y /= 2; } assert(z == a * b);",
             "y /= 2", "y = (int)y / 2");
}

BOOST_AUTO_TEST_CASE(a_narrow_counter_may_wrap_under_a_wide_sum) {
  tell_apart(polynomials,
             "unsigned i = 0; unsigned long long s = 0; while (any() && i != 4294967295u) { s += 2ull * i + 1; i++; }"
             "assert(s == 1ull * i * i);",
             " && i != 4294967295u", "");
}

BOOST_AUTO_TEST_CASE(inequalities_between_three_variables) {
  tell_apart(spacer,
             "int n = any(), i = 0, s = 0; if (n < 0) return 0;"
             "while (i < n) { if (any()) s += 2; else s += 3; i++; } assert(s >= 2 * n);",
             "s += 2", "s += 1");
}

BOOST_AUTO_TEST_CASE(integers_wrap_where_words_do) {
  tell_apart(spacer, "int x = any(), y = x; while (any()) { x += 1; y += 2; } assert(x <= y);", "int x", "unsigned x");
}

BOOST_AUTO_TEST_CASE(integers_round_as_in_c) {
  tell_apart(spacer, "int x = any(); if (x >= 0) return 0; while (any()) x = x >> 1; assert(x < 0);", "x >> 1",
             "x / 2");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace brainscan::checkers
