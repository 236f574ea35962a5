#include <nlohmann/json.hpp>
#include <set>

#include "tests/cli/shell.hpp"

namespace brainscan::tests {

using Json = nlohmann::json;

BOOST_FIXTURE_TEST_SUITE(sarif, Shell)

BOOST_AUTO_TEST_CASE(it_has_one_run_with_rules_and_code_flows) {
  write("a b.c",
        "uint64_t share(uint64_t n) {\n  return 100 / n;\n}\nuint64_t main() {\n  share(0);\n  return 0;\n}\n");
  const Json log = Json::parse(sh("brainscan check 'a b.c' samples/bf/secret.b missing.b --format sarif").out);
  BOOST_TEST(log["version"] == "2.1.0");
  BOOST_REQUIRE(log["runs"].size() == 1U);
  const Json& run = log["runs"][0];
  BOOST_TEST(run["invocations"][0]["executionSuccessful"] == false);
  BOOST_TEST(run["tool"]["driver"]["rules"].size() == 2U);
  BOOST_TEST(run["results"][1]["ruleId"] == "mark");
  const Json& result = run["results"][0];
  BOOST_TEST(result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] == "a%20b.c");
  std::string lines;
  for (const Json& step : result["codeFlows"][0]["threadFlows"][0]["locations"]) {
    lines += step["location"]["physicalLocation"]["region"]["startLine"].dump();
  }
  BOOST_TEST(lines == "522");
}

BOOST_AUTO_TEST_CASE(it_has_all_that_code_scanning_requires) {
  write("doubt.c", "uint64_t main() {\n  uint64_t* p;\n  p = 0;\n  return 1;\n}\n");
  write("marks.b", "!!\n");
  write("p.s", ".globl _start\n_start: li a0, 1\nli a7, 93\necall\n");
  const Json run = Json::parse(
      sh("riscv64-unknown-elf-gcc -nostdlib p.s -o p.elf; brainscan check ./doubt.c marks.b p.elf --format sarif")
          .out)["runs"][0];
  for (const Json& rule : run["tool"]["driver"]["rules"]) {
    for (const char* part : {"shortDescription", "fullDescription", "help"})
      BOOST_TEST(!rule.at(part).at("text").get<std::string>().empty());
  }
  std::set<std::string> files;
  std::set<std::string> fingerprints;
  for (const Json& result : run["results"]) {
    const Json& place = result["locations"][0]["physicalLocation"];
    for (const char* part : {"startLine", "startColumn", "endLine", "endColumn"})
      BOOST_TEST(place.at("region").at(part) >= 1);
    files.insert(place["artifactLocation"]["uri"].get<std::string>());
    fingerprints.insert(result.at("partialFingerprints").at("primaryLocationLineHash").get<std::string>());
  }
  BOOST_TEST((files == std::set<std::string>{"doubt.c", "marks.b", "p.elf"}));
  BOOST_TEST(fingerprints.size() == 5U);
}

BOOST_AUTO_TEST_CASE(a_fingerprint_survives_lines_above_it_and_other_white_space) {
  // The value is what GitHub's upload-sarif action computes for the line.
  for (const std::string text : {"+ é😀!\n", "two new\r\nlines\r\n\t+é😀 !\r\n"}) {
    write("p.b", text);
    const Json log = Json::parse(sh("brainscan p.b --format sarif").out);
    BOOST_TEST(log["runs"][0]["results"][0]["partialFingerprints"]["primaryLocationLineHash"] == "f1763461e1a2fc63:1");
  }
}

BOOST_AUTO_TEST_CASE(the_cap_is_for_the_whole_run_and_keeps_the_gravest) {
  write("a.b", "+[>+]" + std::string(3000, '!'));
  write("b.b", "+[>+]" + std::string(3000, '!'));
  write("c.b", "!");
  const Json run = Json::parse(sh("brainscan check a.b b.b c.b --engine bmc -k 5 --format sarif").out)["runs"][0];
  BOOST_TEST(run["results"].size() == 5000U);
  BOOST_TEST(run["results"][0]["level"] == "error");
  BOOST_TEST(has(run["invocations"].dump(), "1001 results left out"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace brainscan::tests
