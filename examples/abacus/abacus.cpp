// Abacus, a toy language that gets every engine of brainscan by being lowered to its transition system.
//
// Variables hold bytes, start at 0 and wrap around. Each line is one of these, with spaces between its words:
//
//   NAME:                   a label
//   read NAME               the next byte of input, or 0 at its end
//   NAME = A + B            also - * / %, where A and B are names or numbers
//   if A < B goto NAME      also == !=
//   assert A < B            also == !=
//   # a comment

#include <charconv>
#include <fstream>
#include <iostream>
#include <iterator>
#include <sstream>
#include <utility>

#include "checkers/check.hpp"
#include "frontends/byte_input.hpp"
#include "reports/text.hpp"

namespace {

using namespace brainscan;
using Words = std::vector<std::string>;

constexpr ir::Width byte_width = 8;

class Lowering {
 public:
  Lowering(const frontends::Source& source, ir::Origin& origin) : input_(system_, source, origin) {
    std::istringstream text(source.files.front().bytes);
    for (std::string line; std::getline(text, line); position_.offset += line.size() + 1) {
      std::istringstream code(line.substr(0, line.find('#')));
      const Words words{std::istream_iterator<std::string>(code), {}};
      if (!words.empty()) add_line(words);
    }
  }

  ir::System finish() && {
    for (const auto& [name, location] : labels_) {
      position_ = system_.locations[location].position;
      if (system_.locations[location].edges.empty()) fail("no label is called '" + name + "'");
    }
    return std::move(system_);
  }

 private:
  void add_line(const Words& words) {
    system_.locations[here_].position = position_;
    system_.locations[here_].is_shown = true;
    if (words.size() == 1 && words[0].ends_with(':')) {
      const ir::LocationId place = label(words[0].substr(0, words[0].size() - 1));
      if (!system_.locations[place].edges.empty()) fail("this label is already defined");
      system_.add_edge(here_, {.target = place});
      here_ = system_.add_location();
      system_.add_edge(place, {.target = here_});
    } else if (words.size() == 2 && words[0] == "read") {
      const ir::LocationId after_reading = system_.add_location();
      input_.add_next_byte(std::exchange(here_, after_reading), after_reading);
      step({.assignments = {{variable(words[1]), input_.byte()}}});
    } else if (words.size() == 5 && words[1] == "=") {
      step({.assignments = {{variable(words[0]), calculation(words[2], words[3], words[4])}}});
    } else if (words.size() == 6 && words[0] == "if" && words[4] == "goto") {
      const ir::Term holds = comparison(words[1], words[2], words[3]);
      system_.add_edge(here_, {.guard = holds, .cost = system_.steps(1), .target = label(words[5])});
      step({.guard = terms_.bit_not(holds)});
    } else if (words.size() == 4 && words[0] == "assert") {
      check(ir::kinds::assertion, terms_.bit_not(comparison(words[1], words[2], words[3])));
      step({});
    } else {
      fail("expected a label, read, if, assert or an assignment");
    }
  }

  /// Leads `edge` to the next line, at the cost of one step.
  void step(ir::Edge edge) {
    edge.cost = system_.steps(1);
    edge.target = system_.add_location();
    const ir::LocationId from = std::exchange(here_, edge.target);
    system_.add_edge(from, std::move(edge));
  }

  void check(std::string_view kind, ir::Term failure) {
    if (failure != ir::Terms::no) system_.add_site(here_, system_.add_check({kind, position_}), failure);
  }

  ir::Term calculation(const std::string& a, const std::string& sign, const std::string& b) {
    const std::map<std::string, ir::Op> operators{
        {"+", ir::Op::add}, {"-", ir::Op::sub}, {"*", ir::Op::mul}, {"/", ir::Op::udiv}, {"%", ir::Op::urem}};
    if (!operators.contains(sign)) fail("expected one of + - * / %");
    if (sign == "/" || sign == "%") check(ir::kinds::division_by_zero, terms_.eq(value(b), 0));
    return terms_.binary(operators.at(sign), value(a), value(b));
  }

  ir::Term comparison(const std::string& a, const std::string& sign, const std::string& b) {
    if (sign == "<") return terms_.ult(value(a), value(b));
    if (sign == "==") return terms_.eq(value(a), value(b));
    if (sign == "!=") return terms_.ne(value(a), value(b));
    fail("expected one of < == !=");
  }

  ir::Term value(const std::string& word) {
    std::uint8_t number = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
    const bool is_number = error == std::errc{} && *end == '\0';
    return is_number ? terms_.constant(number, byte_width) : system_.term(variable(word));
  }

  ir::VariableId variable(const std::string& name) {
    if (std::isalpha(static_cast<unsigned char>(name[0])) == 0) fail("expected a name, or a number up to 255");
    if (!variables_.contains(name)) {
      variables_[name] = system_.add_variable({name, {byte_width}, terms_.constant(0, byte_width)});
    }
    return variables_[name];
  }

  ir::LocationId label(const std::string& name) {
    if (!labels_.contains(name)) labels_[name] = system_.add_location({.position = position_});
    return labels_[name];
  }

  [[noreturn]] void fail(const std::string& cause) const { throw frontends::SourceError(position_, cause); }

  ir::System system_;
  ir::Terms& terms_ = system_.terms;
  frontends::ByteInput input_;
  ir::LocationId here_ = system_.add_location();
  ir::Position position_{.offset = 0};
  std::map<std::string, ir::VariableId> variables_;
  std::map<std::string, ir::LocationId> labels_;
};

const frontends::FrontEnd abacus{
    .name = "abacus",
    .recognises = [](const ir::SourceFile& file) { return frontends::has_extension(file, {".abacus"}); },
    .translate = [](const frontends::Source& source, ir::Origin& origin) { return Lowering(source, origin).finish(); },
};

/// Prints the engines' verdicts side by side.
checkers::Verdict compare_engines(const std::string& name, const ir::System& system) {
  // Each edge is at most one step already.
  reports::Report report{name, &system, [&]() -> const ir::System& { return system; }};
  report.assumptions = system.origin->assumptions;
  using enum checkers::Engine;
  for (const checkers::Engine engine : {fuzz, intervals, bmc, induction}) {
    report.results.push_back(checkers::check(system, {.engine = engine, .timeout = std::chrono::seconds(1)}));
  }
  std::cout << reports::to_comparison(report, {});
  return report.verdict();
}

}  // namespace

int main(int argc, char** argv) {
  std::ifstream stream(argc == 2 ? argv[1] : "");
  if (!stream) {
    std::cerr << "Usage: abacus FILE\n";
    return 2;
  }
  const ir::SourceFile file{argv[1], {std::istreambuf_iterator<char>(stream), {}}};
  try {
    const checkers::Verdict verdict = compare_engines(file.name, abacus.lower({.files = {file}}));
    return verdict == checkers::Verdict::safe ? 0 : verdict == checkers::Verdict::unsafe ? 1 : 3;
  } catch (const frontends::SourceError& error) {
    std::cerr << file.name << ':' << ir::LineIndex(file.bytes).line(error.position.offset) << ": " << error.what()
              << '\n';
    return 2;
  }
}
