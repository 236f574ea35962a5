// What each technique is there to prove, each with a faulty twin that it must not prove.

#include <boost/test/unit_test.hpp>

#include "checkers/engines/intervals/intervals.hpp"
#include "checkers/run/run.hpp"
#include "tests/checkers/engines/intervals/audit.hpp"
#include "tests/support/programs.hpp"

namespace brainscan::tests {
namespace {

using checkers::Result;
using checkers::Verdict;

/// `$` stands for `uint64_t`, and `next()` gives a byte, or 256 at the end.
ir::System reading_cstar(std::string text) {
  text.insert(0,
              "$* buffer; $ next() { if (buffer == ($*) 0) buffer = malloc(8); *buffer = 0; if (read(0, buffer, 1) == "
              "0) return 256; return *buffer; }\n");
  for (std::size_t at = text.find('$'); at != std::string::npos; at = text.find('$')) text.replace(at, 1, "uint64_t");
  return lowered_file("program.c", text);
}

std::string verdict(const ir::System& system, std::optional<unsigned> rung = {}) {
  return std::string(name(analyse(system, {.precision = rung}).verdict));
}

std::string with(std::string text, const std::string& part) { return text.replace(text.find('@'), 1, part); }

/// `@` in `text` becomes `right` and then `wrong`.
void check_twins(const std::string& text, const std::string& right, const std::string& wrong, unsigned rung) {
  BOOST_TEST(verdict(reading_cstar(with(text, right)), rung) == "safe");
  if (rung > 0) BOOST_TEST(verdict(reading_cstar(with(text, right)), rung - 1) == "possible");
  BOOST_TEST(verdict(reading_cstar(with(text, wrong))) == "unsafe");
  for (unsigned any = 0; any <= checkers::intervals::highest_rung; ++any)
    BOOST_TEST(verdict(reading_cstar(with(text, wrong)), any) != "safe");
}

const checkers::ValueSet& at_last_loop_head(const Result& result, std::string_view name) {
  const auto head = std::find_if(result.invariants.rbegin(), result.invariants.rend(),
                                 [](const auto& at) { return at.is_loop_head; });
  BOOST_TEST_REQUIRE((head != result.invariants.rend()));
  const auto set = std::ranges::find(head->sets, name, &checkers::NamedSet::name);
  BOOST_TEST_REQUIRE((set != head->sets.end()));
  return set->values;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(proofs)

BOOST_AUTO_TEST_CASE(endless_tapes) {
  for (const char* program : {"+[]!", "+[>+]!", ">,[>,]<[<]", ",[.,][!]", ">>>,[>+>>,]<<<[>-[![-]]<<<<]",
                              ">,[>,]<[<]>[>]>[![-]]", ">>,[>+>,]<<[<<]>>[>-[![-]]>]"}) {
    BOOST_TEST(verdict(lowered_file("safe.b", program)) == "safe", program);
  }
  for (const char* program : {",[]!", ",[>,]<[<]", ">>,[>+>,]<<[<<<]", ">,[>,]<[<]>[>]<[![-]]"}) {
    BOOST_TEST(verdict(lowered_file("unsafe.b", program)) == "unsafe", program);
  }
}

BOOST_AUTO_TEST_CASE(holes_and_strides) {
  check_twins("$ main() { $ x; x = next(); if (x != 5) x = 100 / (x - @); return 0; }", "5", "6", 0);
  check_twins("$ main() { $ x; x = 0; while (next() != 256) x = x + 2; return x == @; }", "7", "8", 0);
}

BOOST_AUTO_TEST_CASE(one_range_has_neither_holes_nor_strides) {
  const checkers::Options convex{.domain = &domains::abstractions().front()};
  for (const char* body :
       {"x = next(); if (x != 5) x = 100 / (x - 5);", "while (next() != 256) x = x + 2; assert(x != 7);"}) {
    BOOST_TEST(name(analyse(cstar(body), convex).verdict) == "possible", body);
    BOOST_TEST(verdict(cstar(body), 0) == "safe", body);
  }
  BOOST_TEST(name(analyse(cstar("while (next() != 256) if (x < 9) x = x + 1; assert(x < 10);"), convex).verdict) ==
             "safe");
}

BOOST_AUTO_TEST_CASE(the_limit_of_the_block_counter_bounds_no_other_variable) {
  const ir::System system = lowered_file("calls.cstar",
                                         "uint64_t n; void f(uint64_t d) { uint64_t a[1]; n = n + 1; assert(n < "
                                         "500000000); if (d) { f(d - 1); f(d - 1); } }"
                                         "uint64_t main() { f(28); return 0; }");
  for (unsigned rung = 0; rung <= checkers::intervals::highest_rung; ++rung)
    BOOST_TEST(verdict(system, rung) != "safe");
}

BOOST_AUTO_TEST_CASE(widening_stops_at_thresholds) {
  check_twins("$ main() { $ n; n = 0; while (next() != 256) if (n < @) n = n + 1; return n > 99; }", "99", "100", 0);
  check_twins("$ main() { $ n; n = 0; while (next() != 256) if (next() == 1) n = (n + 1) % @; return n > 7; }", "8",
              "9", 0);
}

BOOST_AUTO_TEST_CASE(linear_relations_survive_widening) {
  check_twins(
      "$ main() { $ a; $ b; $ all; $ c; a = 0; b = 0; all = 0; c = next();"
      "while (c != 256) { if (c < 9) a = a + 1; else b = b + @; all = all + 1; c = next(); } return a + b != all; }",
      "1", "2", 1);
}

BOOST_AUTO_TEST_CASE(comparisons_bound_differences) {
  check_twins(
      "$ main() { $* line; $ n; $ i; line = malloc(8000); n = 0; while (next() != 256) if (n < 1000) n = n + 1;"
      "i = 0; while (i @ n) { *(line + n - 1 - i) = 1; i = i + 1; } return 0; }",
      "<", "<=", 1);
}

BOOST_AUTO_TEST_CASE(blocks_of_unknown_size) {
  check_twins(
      "$ main() { $* block; $ n; $ i; n = 1; while (next() != 256) n = n + 1; if (n > 5000000) return 0;"
      "block = malloc(8 * n); if (block == ($*) 0) return 0;"
      "i = 0; while (i @ n) { *(block + i) = i; i = i + 1; } return 0; }",
      "<", "<=", 1);
}

BOOST_AUTO_TEST_CASE(octagons_relate_indexes_to_each_other_and_to_sizes) {
  const std::string search =
      "$ main() { $ n = 1; while (next() != 256) if (n < 5000) n = n + 1; $* a = malloc(8 * n); $ low = 0; $ high = @;"
      "while (low < high) { $ middle = low + (high - low) / 2; if (a[middle] < next()) low = middle + 1; else high = "
      "middle; }"
      "assert(low <= n); return 0; }";
  check_twins(search, "n", "n + 1", 1);
  const std::string counts =
      "$ main() { $ all = 0; $ some = 0; $ c = next(); while (c != 256 && all < 1000000) {"
      "if (c == 7) some = some + @; all = all + 1; c = next(); } assert(some <= all); return 0; }";
  check_twins(counts, "1", "2", 1);
  BOOST_TEST(name(analyse(reading_cstar(with(counts, "1")), {.domain = &domains::abstractions()[1]}).verdict) ==
             "possible");
}

BOOST_AUTO_TEST_CASE(lists_and_trees_by_allocation_site) {
  check_twins(
      "$ main() { $* head = ($*) 0; $ c; for (c = next(); c != 256; c = next()) {"
      "$* node = malloc(16); node[0] = c + @; node[1] = ($) head; head = node; }"
      "while (head) { c = 1000 / head[0]; head = ($*) head[1]; } return 0; }",
      "1", "0", 1);
  check_twins(
      "$* insert($* t, $ key) { if (!t) { t = malloc(@); t[0] = key; } else if (key < t[0]) t[1] = ($) insert(($*) "
      "t[1], key);"
      "else t[2] = ($) insert(($*) t[2], key); return t; }"
      "$ main() { $* root = ($*) 0; for ($ c = next(); c != 256; c = next()) root = insert(root, c); return 0; }",
      "24", "16", 1);
}

BOOST_AUTO_TEST_CASE(a_summary_block_takes_no_strong_update_and_its_addresses_differ) {
  // `a` and `b` are in the summary, and the second loop leaves no other case for them. The run is long, so that no
  // earlier search finds the fault and hides a wrong proof.
  const std::string list =
      "$ main() { $* a = ($*) 0; $* b = a; $* second = a; $* head = a; $ n = 0;"
      "for ($ c = next(); c != 256; c = next()) { a = b; b = second; second = head; head = malloc(8); head[0] = c; n = "
      "n + 1; }"
      "if (!a || !b || !head || n < 5000) return 0; while (next() == 1) {} @ return 0; }";
  for (const char* claim : {"a[0] = 1; assert(b[0] == 1);", "if (a[0] == 1) assert(b[0] == 1);", "assert(a == b);"})
    BOOST_TEST(verdict(reading_cstar(with(list, claim)), 1) != "safe", claim);
  BOOST_TEST(verdict(reading_cstar(with(list, "head[0] = 300; assert(head[0] == 300 && b[0] < 257);")), 1) == "safe");
}

BOOST_AUTO_TEST_CASE(states_kept_apart) {
  check_twins(
      "$ main() { $ mode; $ size; $ c; mode = 0; size = 0; c = next(); while (c != 256) {"
      "if (c == 1) { mode = 1; size = 512; } if (c == 2) { mode = 2; size = 0; } if (c == 3) { mode = 3; size = 77; }"
      "if (mode == @) c = 4096 / size; c = next(); } return 0; }",
      "1", "2", 2);
}

BOOST_AUTO_TEST_CASE(unrolled_loops) {
  check_twins(
      "$ main() { $ i; $ hits; i = 0; hits = 0; while (i < 100) { if (next() == 7) hits = hits + 1; i = i + 1; } "
      "return hits == @; }",
      "101", "100", 3);
}

BOOST_AUTO_TEST_CASE(exact_paths) {
  check_twins(
      "$ odd($ n) { if (n == 0) return 0; return 1 - odd(n - 1); } $ main() { $ n; n = next(); return odd(n) != n % @; "
      "}",
      "2", "4", 4);
}

BOOST_AUTO_TEST_CASE(recursion_of_any_depth) {
  check_twins(
      "$ depth($ last) { $ c; $ below; c = next(); if (c == 256) return 1; below = depth(c + @);"
      "if (below < 50) below = below + 1; c = 1000 / last; return below; }"
      "$ main() { $ kept; kept = 7; if (depth(1) > 50) return 1; return kept != 7; }",
      "1", "0", 0);
}

BOOST_AUTO_TEST_CASE(a_bare_address_may_be_that_of_a_named_block) {
  const std::string start =
      "#include <assert.h>\n#include <stdio.h>\n#include <stdlib.h>\n"
      "int main(void) { int* p = calloc(1, 4); unsigned long h = 0;";
  ir::Word address = 0;
  checkers::run(
      lowered("c", start + "putchar((long) p >> 35); }"),
      {.on_output = [&](ir::Word, std::string_view bytes) { address = static_cast<ir::Word>(bytes[0]) << 35U; }});
  for (const std::string store : {"if ((long) p == @) *p = 1;", "*(int*) @ = 1;"}) {
    const ir::System system =
        lowered("c", start + "while (getchar() == 7) h = h * 31 + 5;" + with(store, std::to_string(address)) +
                         "if (h > 1UL << 60 && h % 1000 == 0) assert(*p == 0); }");
    const auto assertion =
        std::ranges::find(system.checks, ir::kinds::assertion, &ir::Check::kind) - system.checks.begin();
    for (const unsigned rung : {1U, 2U})
      BOOST_TEST(name(analyse(system, {.precision = rung}).checks[assertion].verdict) != "safe");
  }
}

BOOST_AUTO_TEST_CASE(heap_segments) {
  check_twins(
      "$ main() { $* table; $ c; table = malloc(80000); c = next(); while (c != 256) { *(table + c * 30) = c % @; c = "
      "next(); }"
      "return *(table + 3000) > 9; }",
      "10", "101", 0);
}

BOOST_AUTO_TEST_CASE(invariants_are_narrowed_and_iterations_show_the_jump) {
  const ir::System system =
      reading_cstar("$ main() { $ i; $ j; i = 0; j = 0; while (i < 100) { i = i + 1; j = 3 * i; } return j > 300; }");
  const Result result = analyse(system, {.precision = 0, .wants_invariants = true});
  BOOST_TEST((result.verdict == Verdict::safe));
  BOOST_TEST((at_last_loop_head(result, "i").ranges == std::vector<std::pair<ir::Word, ir::Word>>{{0, 100}}));
  BOOST_TEST((at_last_loop_head(result, "j").ranges == std::vector<std::pair<ir::Word, ir::Word>>{{0, 300}}));
  BOOST_TEST(at_last_loop_head(result, "j").stride == 3U);
  BOOST_TEST(std::ranges::any_of(result.iterations, &checkers::Iteration::was_widened));
}

BOOST_AUTO_TEST_CASE(a_false_alarm_says_where_precision_was_lost) {
  const ir::System system = reading_cstar(
      "$ main() { $ a; $ b; a = 0; b = 0; while (next() != 256) { a = a + 1; b = b + 1; } return a != b; }");
  const Result result = analyse(system, {.precision = 0});
  BOOST_TEST_REQUIRE((result.verdict == Verdict::possible));
  const checkers::Alarm& alarm = *result.checks[*result.first].alarm;
  BOOST_TEST(alarm.trace.front() == system.entry);
  BOOST_TEST(std::ranges::count(alarm.trace, alarm.precision_lost_at) > 0);
  BOOST_TEST(*analyse(system).checks[*result.first].rung == 1U);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace brainscan::tests
