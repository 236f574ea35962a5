// Runs every fenced `console` block of the README and of docs/, and compares what it prints with what it shows.
// Times may differ. A line of `...` stands for any lines, and `...` within a line for any text.

#include <fnmatch.h>

#include <algorithm>
#include <regex>
#include <span>
#include <sstream>

#include "tests/cli/shell.hpp"

namespace brainscan::tests {
namespace {

namespace fs = std::filesystem;
using Lines = std::vector<std::string>;

Lines lines_of(const std::string& text) {
  Lines lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

/// A script that prints each command before it runs it, and leaves `$?` as the reader would find it.
std::string script_for(const Lines& block) {
  std::string script = "exec 2>&1\n";
  for (auto line = block.begin(); line != block.end(); ++line) {
    if (!line->starts_with("$ ")) continue;
    std::string command = *line;
    while (command.ends_with('\\') && line + 1 != block.end()) command += '\n' + *++line;
    script += "last=$?; cat <<'SHOWN'\n" + command + "\nSHOWN\n(exit $last)\n" + command.substr(2) + '\n';
  }
  return script;
}

/// A time's width moves the columns beside it, so where there are times, the amount of space does not count.
Lines normalised(Lines lines, bool has_times) {
  static const std::regex time(R"(\b[0-9]+(\.[0-9]+)? m?s\b|seconds": ?[-+.e0-9]+)");
  static const std::regex space(" +");
  for (std::string& line : lines) {
    line.erase(line.find_last_not_of(" \r") + 1);
    line = std::regex_replace(line, time, "TIME");
    if (has_times) line = std::regex_replace(line, space, " ");
  }
  return lines;
}

bool line_matches(const std::string& shown, const std::string& printed) {
  static const std::regex special(R"([\\*?\[])");
  static const std::regex dots(R"(\.\.\.)");
  const std::string pattern = std::regex_replace(std::regex_replace(shown, special, R"(\$&)"), dots, "*");
  return fnmatch(pattern.c_str(), printed.c_str(), 0) == 0;
}

bool matches(std::span<const std::string> shown, std::span<const std::string> printed) {
  if (shown.empty()) return printed.empty();
  if (shown[0].substr(std::min(shown[0].find_first_not_of(' '), shown[0].size())) != "...") {
    return !printed.empty() && line_matches(shown[0], printed[0]) && matches(shown.subspan(1), printed.subspan(1));
  }
  for (std::size_t skipped = 0; skipped <= printed.size(); ++skipped) {
    if (matches(shown.subspan(1), printed.subspan(skipped))) return true;
  }
  return false;
}

bool is_faithful(const Lines& block, const std::string& printed) {
  const bool has_times =
      std::ranges::any_of(normalised(block, false), [](const std::string& line) { return has(line, "TIME"); });
  return matches(normalised(block, has_times), normalised(lines_of(printed), has_times));
}

/// Gives the number of blocks. They share a folder, so that one may use the files that an earlier one wrote.
std::size_t run_blocks_of(const fs::path& page) {
  const Shell shell;
  const Lines lines = lines_of(contents_of(page));
  std::size_t blocks = 0;
  for (auto fence = lines.begin(); (fence = std::find(fence, lines.end(), "```console")) != lines.end();
       ++fence, ++blocks) {
    const Lines block(fence + 1, std::find(fence, lines.end(), "```"));
    const std::string printed = shell.sh(script_for(block)).out;
    BOOST_CHECK_MESSAGE(is_faithful(block, printed), page.string()
                                                         << ':' << fence - lines.begin() + 1 << ": the block prints\n"
                                                         << printed.substr(0, 6000));
  }
  return blocks;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(docs)

BOOST_AUTO_TEST_CASE(the_comparison_forgives_only_times_and_dots) {
  BOOST_TEST(is_faithful({"$ x", "...", "done [in] 1.5 ms", "a ... z"}, "$ x\n1\n2\ndone [in] 3.25 s\na to z\n"));
  BOOST_TEST(!is_faithful({"$ x", "safe"}, "$ x\nunsafe\n"));
  BOOST_TEST(!is_faithful({"$ x", "safe"}, "$ x\nsafe\nmore\n"));
  BOOST_TEST(!is_faithful({"$ x", "...", "step 5"}, "$ x\nstep 6\n"));
  BOOST_TEST(!is_faithful({"$ x", "[ab]*"}, "$ x\na\n"));
}

BOOST_AUTO_TEST_CASE(every_console_block_prints_what_it_shows) {
  const fs::path root = BRAINSCAN_SOURCE_DIR;
  std::size_t blocks = run_blocks_of(root / "README.md");
  for (const fs::path& page : fs::recursive_directory_iterator(root / "docs")) {
    if (page.extension() == ".md") blocks += run_blocks_of(page);
  }
  BOOST_TEST(blocks > 0U);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace brainscan::tests
