// The engines see numbers in the input as their bytes. That must neither add a behaviour nor lose one.

#include <boost/test/unit_test.hpp>
#include <set>

#include "tests/frontends/c/programs.hpp"

namespace brainscan::tests {
namespace {

using frontends::Numerals;

/// All strings of up to `longest` of these bytes.
std::vector<std::string> strings_of(const std::string& alphabet, std::size_t longest) {
  std::vector<std::string> all{""};
  for (std::size_t index = 0; all[index].size() < longest; ++index) {
    for (const char byte : alphabet) all.push_back(all[index] + byte);
  }
  return all;
}

/// The exit code says what was read. Nothing if the run is dropped.
std::optional<std::pair<ir::Word, std::string>> run(const ir::System& system, const std::string& input) {
  std::string output;
  const checkers::RunResult result =
      checkers::run(system, {.witness = checkers::Witness{{input.begin(), input.end()}},
                             .on_output = [&](ir::Word, std::string_view bytes) { output += bytes; },
                             .use_passes = false});
  if (result.end == checkers::RunResult::End::discarded) return std::nullopt;
  return std::pair{result.exit_code + (result.steps << 32U), output};
}

}  // namespace

BOOST_AUTO_TEST_CASE(codes_and_texts_have_the_same_runs) {
  for (const std::string reads :
       {R"(r = scanf("%hhd", &a); c = getchar();)", R"(r = scanf("%hhd%hhu", &a, &b);)",
        R"(r = scanf("%hhd ", &a); c = getchar();)", R"(r = scanf("%hhd,", &a); r += 4 * scanf("%hhd", &b);)",
        R"(c = getchar(); r = scanf(" %c", &a); r += 4 * scanf("%hhd", &b);)",
        R"(r = scanf("%hhd%1s", &a, text); c = *text;)"}) {
    // Only the signs of numbers count, so that a few digits and a few codes cover the same cases.
    frontends::Source source = c_source("int main() { char a = 0, b = 0, text[2] = {0}; int r, c = 0;" + reads +
                                        "return (r & 15) << 16 | (c & 511) << 4 | (a != 0) << 1 | (b != 0); }");
    source.skip_nonzero_exit = true;
    const auto lowered_with = [&](Numerals numerals) {
      source.numerals = numerals;
      return lowered(source);
    };
    const ir::System spelled = lowered_with(Numerals::spelled);
    const ir::System coded = lowered_with(Numerals::coded);
    const ir::System transcriber = lowered_with(Numerals::transcribed);
    BOOST_TEST_REQUIRE(coded.origin->has_coded_input);
    std::set<ir::Word> of_codes;
    for (const std::string& code : strings_of("\1\2 7-,", 4)) {
      const auto result = run(coded, code);
      if (!result) continue;
      of_codes.insert(result->first);
      const std::string text = run(transcriber, code)->second;
      BOOST_TEST_REQUIRE(run(spelled, text)->first == result->first, reads << " on " << text);
    }
    for (const std::string& text : strings_of(" 7-,", 4))
      BOOST_TEST_REQUIRE(of_codes.contains(run(spelled, text)->first), reads << " on " << text);
  }
}

}  // namespace brainscan::tests
