#include "frontends/brainfuck/parser.hpp"

#include <boost/spirit/home/x3/auxiliary/eoi.hpp>
#include <boost/spirit/home/x3/auxiliary/eol.hpp>
#include <boost/spirit/home/x3/char.hpp>
#include <boost/spirit/home/x3/core.hpp>
#include <boost/spirit/home/x3/directive/raw.hpp>
#include <boost/spirit/home/x3/operator.hpp>
#include <boost/spirit/home/x3/string/literal_string.hpp>

#include "frontends/front_end.hpp"

namespace brainscan::frontends::brainfuck {
namespace {

namespace x3 = boost::spirit::x3;

constexpr std::size_t most_commands = 8'000'000;

void match_brackets(std::vector<Command>& commands) {
  std::vector<std::uint32_t> open;
  for (std::uint32_t index = 0; index < commands.size(); ++index) {
    if (commands[index].symbol == '[') open.push_back(index);
    if (commands[index].symbol != ']') continue;
    if (open.empty()) throw SourceError({commands[index].offset}, "unmatched ']': no '[' is open here");
    commands[index].partner = open.back();
    commands[open.back()].partner = index;
    open.pop_back();
  }
  if (!open.empty()) throw SourceError({commands[open.back()].offset}, "unmatched '[': no ']' closes it");
}

}  // namespace

std::size_t interpreter_line_size(std::string_view text) {
  namespace standard = x3::standard;
  // A path or a lone name must follow, so that no commands are lost: `#![-]` is a mark and a loop.
  const auto path = -x3::lit('.') >> '/' >> *(standard::char_ - x3::eol);
  const auto name = +standard::char_("a-z0-9") >> &(x3::eol | x3::eoi);
  const auto line = "#!" >> *(x3::lit(' ') | '\t') >> (path | name);
  const char* next = text.data() + ir::byte_order_mark_size(text);
  return x3::parse(next, text.data() + text.size(), line) ? static_cast<std::size_t>(next - text.data()) : 0;
}

std::vector<Command> parse(std::string_view text) {
  std::vector<Command> commands;
  const auto keep = [&](const auto& context) {
    const char* symbol = x3::_attr(context).begin();
    const auto offset = static_cast<std::uint32_t>(symbol - text.data());
    if (commands.size() == most_commands) {
      throw SourceError({offset}, "the program has more than " + std::to_string(most_commands) + " commands");
    }
    commands.push_back({*symbol, offset});
  };
  // The grammar is flat, and brackets are matched afterwards: a recursive rule would overflow the stack on deep loops.
  const auto command = x3::lit('+') | '-' | '<' | '>' | '[' | ']' | ',' | '.' | '!';
  const char* next = text.data() + interpreter_line_size(text);
  x3::parse(next, text.data() + text.size(), *(x3::raw[command][keep] | x3::standard::char_));
  match_brackets(commands);
  return commands;
}

}  // namespace brainscan::frontends::brainfuck
