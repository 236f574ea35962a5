#include <unistd.h>

#include <cstdlib>

#include "tests/cli/shell.hpp"

namespace brainscan::tests {
namespace {

bool has_chromium(boost::unit_test::test_unit_id /*test*/) {
  return std::system("command -v chromium >/dev/null") == 0;
}

struct Browser : Shell {
  /// Opens the page that the command writes, and gives the values of the expressions, which run after the page's
  /// script.
  [[nodiscard]] std::string drive(const std::string& words, const std::string& expressions) const {
    BOOST_REQUIRE(sh("brainscan " + words + " -o page.html").status != 2);
    write("driven.html", read("page.html") + R"(<script>
      const press = (key, shiftKey) => (document.dispatchEvent(new KeyboardEvent("keydown", { key, shiftKey })), key);
      const text = (selector) => [...document.querySelectorAll(selector)].map((node) => node.textContent).join(",");
      document.documentElement.textContent = [)" +
                             expressions + "].join('|');</script>");
    const std::string page =
        sh(std::string("chromium --headless --disable-gpu --disable-quic --no-first-run "
                       "--disable-background-networking --disable-component-update --disable-sync ") +
           (geteuid() == 0 ? "--no-sandbox " : "") + "--user-data-dir=$PWD/profile --dump-dom driven.html")
            .out;
    const std::size_t start = page.find('>', page.find("<html")) + 1;
    return page.substr(start, page.rfind("</html>") - start).substr(0, 1000);
  }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(page, Browser)

BOOST_AUTO_TEST_CASE(it_needs_no_other_file) {
  const std::string page = sh("brainscan compare samples/bf/secret.b --format html").out;
  BOOST_TEST(has(page, "default-src 'none'"));
  BOOST_TEST(has(page, "svg width="));
  for (const std::string reference : {" src=", " href=", "url(", "@import"}) BOOST_TEST(lacks(page, reference));
}

BOOST_AUTO_TEST_CASE(values_are_shown_by_their_types) {
  write("a.c", "int main() { int a[2] = {0}, *p = a + 1, x = -1; char c = 'k'; return *p + c / (x + 1); }");
  const std::string shown = drive("check a.c", R"js(press("End"), text("div > span + b"))js");
  for (const std::string value : {"a[1]", "-1", "'k'"}) BOOST_TEST(has(shown, value));
}

BOOST_AUTO_TEST_CASE(without_graphviz_it_says_so_and_has_the_rest) {
  const Ran ran = sh("PATH=$PWD/build brainscan check ',[]!' --format html");
  BOOST_TEST(ran.status == 1);
  BOOST_TEST(has(ran.out, "Graphviz is not installed"));
  BOOST_TEST(has(ran.out, "\"trace\":"));
}

BOOST_AUTO_TEST_CASE(a_graphviz_that_hangs_or_fails_costs_only_the_picture) {
  for (const auto& [script, remark] :
       {std::pair{"sleep 1000", "when the time was up"}, {"echo '<svg'; exit 1", "failed to lay it out"}}) {
    write("tools/dot", std::string("#!/bin/sh\n") + script);
    const Ran ran = sh("chmod +x tools/dot; PATH=$PWD/tools:$PATH brainscan check ! --format html --timeout 2");
    BOOST_TEST(ran.status == 1);
    BOOST_TEST(has(ran.out, remark));
  }
}

BOOST_AUTO_TEST_CASE(sets_and_a_plot_do_not_use_up_the_limits_after_a_quick_proof) {
  // The time limit is longer than the shell lets a script run.
  for (const auto& [options, part] : {std::pair{"--format html", "\"growth\":[{"}, {"--invariants", "cursor"}}) {
    const Ran ran = sh(std::string("brainscan check '+[>+]!' --timeout 1000 ") + options);
    BOOST_TEST(ran.status == 0);
    BOOST_TEST(has(ran.out, part));
  }
}

BOOST_AUTO_TEST_CASE(of_a_large_graph_it_draws_the_end_of_the_path) {
  std::string loops;
  for (int loop = 0; loop < 200; ++loop) loops += "+[-]";
  write("loops.b", loops + '!');
  BOOST_TEST(has(sh("brainscan loops.b --format html").out, "These are the last 250 on the way"));
}

BOOST_AUTO_TEST_CASE(keys_step_through_a_million_commands, *boost::unit_test::precondition(has_chromium)) {
  // 9 steps, 8 rounds of 3 + 255 * 516 + 3, and 3 more.
  BOOST_TEST(drive("check '++++++++[>-[>-[-]<-]<-]>++!'",
                   "text('#moment b'), text('.cell.head b'), press('ArrowLeft'), text('.cell.head b'), text('.here'), "
                   "press('Home'), press('ArrowRight', true), text('#moment b'), text('.cell b').slice(0, 9)") ==
             "Step 1,052,700 of 1,052,700|2|ArrowLeft|1|+|Home|ArrowRight|Step 100 of 1,052,700|8,255,212");
}

BOOST_AUTO_TEST_CASE(it_shows_variables_calls_and_users_text_as_they_are,
                     *boost::unit_test::precondition(has_chromium)) {
  write("p.c",
        "uint64_t f(uint64_t n) {\n  return 1 / (n + 2); /* </script>\"&amp; */\n}\nuint64_t main() {\n  return "
        "f(-2);\n}\n");
  BOOST_TEST(
      drive("compare p.c",
            "text('#variables b'), text('#calls'), text('.current .mark.unsafe'), "
            "text('.current .code').includes('<' + '/script>\"&amp;'), text('#flow .node.taken').includes('main')") ==
      "2^64-2|in main at 5:3 › f|/|true|true");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace brainscan::tests
