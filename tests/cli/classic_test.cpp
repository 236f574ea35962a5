#include <algorithm>

#include "tests/cli/shell.hpp"

namespace brainscan::tests {

BOOST_FIXTURE_TEST_SUITE(classic, Shell)

BOOST_AUTO_TEST_CASE(a_safe_program_prints_nothing) {
  for (const std::string program :
       {"'+[]!'", "''", "'+[>+]!'", "--", "++", "'[,]'", "'-[>+<-]'", ".", "' '", "-e 'no marks'"}) {
    const Ran ran = sh("brainscan " + program);
    BOOST_TEST(ran.status == 0, program);
    BOOST_TEST(ran.out + ran.err == "");
  }
}

BOOST_AUTO_TEST_CASE(each_kind_has_its_heading_and_its_path) {
  const std::pair<std::string, std::string> cases[] = {
      {"',[]!'", "! reached.\n        0: ,\n        1: [\n        3: !\n"},
      {"'--!'", "! reached.\n        0: -\n        1: -\n        2: !\n"},
      {"'+[-]!'", "! reached.\n        0: +\n        1: [\n        2: -\n        3: ]\n        4: !\n"},
      {"'> <<'", "Pointer underflow.\n        0: >\n        2: <\n        3: <\n"},
      {"-R '+--'", "Cell underflow.\n        0: +\n        1: -\n        2: -\n"},
      {"',+' --range", "Cell overflow.\n        0: ,\n        1: +\n"},
      {"-e 'hi +!'", "! reached.\n        3: +\n        4: !\n"},
  };
  for (const auto& [words, expected] : cases) {
    const Ran ran = sh("brainscan " + words);
    BOOST_TEST(ran.status == 1, words);
    BOOST_TEST(ran.out == expected);
    BOOST_TEST(ran.err == "");
  }
}

BOOST_AUTO_TEST_CASE(a_long_trace_loses_its_middle_unless_all_is_asked_for) {
  // 2 steps, 255 rounds of 3 + 255 * 2 + 3, and the mark.
  const std::string program = " '-[>-[-]<-]!'";
  const std::string whole = sh("brainscan --full-trace" + program).out;
  BOOST_TEST(std::ranges::count(whole, '\n') == 1 + 2 + 255 * 516 + 1);
  const std::string shortened = sh("brainscan" + program).out;
  const std::string gap = "        ... 129583 commands left out; --full-trace shows them ...\n";
  BOOST_REQUIRE(has(shortened, gap));
  BOOST_TEST(whole.starts_with(shortened.substr(0, shortened.find(gap))));
  BOOST_TEST(whole.ends_with(shortened.substr(shortened.find(gap) + gap.size())));
}

BOOST_AUTO_TEST_CASE(a_run_that_cannot_be_traced_says_so) {
  const Ran ran = sh("brainscan --full-trace '-[>-[>-[>-[>-[-]<-]<-]<-]<-]!'");
  BOOST_TEST(ran.status == 1);
  BOOST_TEST(ran.out.ends_with("left out; the run is too long to trace ...\n        28: !\n"));
}

BOOST_AUTO_TEST_CASE(an_undecided_program_is_explained_in_one_line) {
  const Ran ran = sh("brainscan --engine bmc -k 10 '+[>+]!'");
  BOOST_TEST(ran.status == 3);
  BOOST_TEST(ran.out == "");
  BOOST_TEST(has_pattern(ran.err, "^brainscan: bounded \\(up to step 10\\): .*\n$"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace brainscan::tests
