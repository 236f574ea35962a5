#include "frontends/riscu/assembly/macros.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace brainscan::frontends::riscu {
namespace {

void append(const Pass& pass, std::string& text, std::string_view more) {
  if (text.size() + more.size() > most_text_bytes) {
    pass.fail({}, fmt::format("this expands to more than the limit of {} MiB", most_text_bytes >> 20U));
  }
  text += more;
}

/// The GNU assembler drops the blanks beside operators.
bool keeps_blank(Token before, Token after) { return is_value(before) && is_value(after) && !touch(before, after); }

/// A blank that is left stands for a comma.
std::vector<Operand> gnu_arguments_in(Operand tokens) {
  std::vector<Operand> arguments;
  std::size_t start = 0;
  int depth = 0;
  for (std::size_t index = 0; index < tokens.size(); ++index) {
    const Token token = tokens[index];
    depth += token == "(" ? 1 : token == ")" ? -1 : 0;
    const bool follows_blank = index > start && depth <= 0 && keeps_blank(tokens[index - 1], token);
    if (token != "," && !follows_blank) continue;
    arguments.push_back(tokens.subspan(start, index - start));
    start = follows_blank ? index : index + 1;
  }
  if (start < tokens.size()) arguments.push_back(tokens.subspan(start));
  return arguments;
}

/// `name`, `name=default`, `name:req` or `name:vararg`.
Macro::Parameter gnu_parameter(const Pass& pass, Operand tokens) {
  if (!is_symbol(tokens[0])) pass.fail(tokens[0], "expected the name of a parameter");
  const Token qualifier = tokens.size() > 2 && tokens[1] == ":" ? tokens[2] : "";
  const auto equals = std::ranges::find(tokens, "=");
  return {std::string(tokens[0]), equals != tokens.end() ? value_of_argument({equals + 1, tokens.end()}) : "",
          qualifier == "req", qualifier == "vararg"};
}

std::string expand_as_gnu(const Pass& pass, const Macro& macro, std::span<const Operand> arguments, std::size_t count) {
  std::map<std::string_view, std::string> values{{"@", std::to_string(count)}};
  auto next = macro.parameters.begin();
  for (const Operand& argument : arguments) {
    if (argument.size() > 1 && argument[1] == "=") {
      const auto named = std::ranges::find(macro.parameters, argument[0], &Macro::Parameter::name);
      if (named == macro.parameters.end()) pass.fail(argument[0], "the macro has no parameter of this name");
      values[named->name] = value_of_argument(argument.subspan(2));
    } else if (next == macro.parameters.end()) {
      pass.fail(text_of(argument), "the macro has no parameter for this argument");
    } else if (next->takes_the_rest) {
      values[next->name] = value_of_argument({argument.data(), arguments.back().data() + arguments.back().size()});
      break;
    } else {
      values[(next++)->name] = value_of_argument(argument);
    }
  }
  for (const Macro::Parameter& parameter : macro.parameters) {
    std::string& value = values[parameter.name];
    if (value.empty() && parameter.is_required) pass.fail({}, fmt::format("'{}' needs a value", parameter.name));
    if (value.empty()) value = parameter.default_value;
  }
  return with_values(pass, macro.body, values);
}

std::string expand_as_rars(const Pass& pass, const Macro& macro, std::span<const Operand> arguments,
                           std::size_t count) {
  std::map<std::string, std::string, std::less<>> replacements;
  for (const Statement& statement : macro.body) {
    const Token name = statement.name();
    if (statement.is_label && is_symbol(name)) replacements.emplace(name, fmt::format("{}_M{}", name, count));
  }
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    replacements[macro.parameters[index].name] = text_of(arguments[index]);
  }
  std::string text;
  for (const Statement& statement : macro.body) {
    append(pass, text, with_names_replaced(pass, statement.tokens, replacements) + '\n');
  }
  return text;
}

}  // namespace

Macro define_macro(const Pass& pass, Operand parameters, std::span<const Statement> body, bool is_of_rars) {
  Macro macro{.is_of_rars = is_of_rars, .body = body};
  if (is_of_rars) {
    for (std::size_t index = 0; index < parameters.size(); ++index) {
      const std::size_t length = index > 0 && parameters[index - 1] == "%" ? 2 : 1;
      if (is_word(parameters[index])) {
        macro.parameters.push_back({std::string(text_of(parameters.subspan(index + 1 - length, length)))});
      }
    }
    return macro;
  }
  for (const Operand parameter : gnu_arguments_in(parameters)) {
    if (!parameter.empty()) macro.parameters.push_back(gnu_parameter(pass, parameter));
  }
  return macro;
}

std::vector<Operand> arguments_in(Operand tokens, bool is_of_rars) {
  if (!is_of_rars) return gnu_arguments_in(tokens);
  if (tokens.size() > 1 && tokens.front() == "(" && tokens.back() == ")") tokens = tokens.subspan(1, tokens.size() - 2);
  std::vector<Operand> arguments = split_operands(tokens, true).operands;
  std::erase_if(arguments, [](Operand argument) { return argument.empty(); });
  return arguments;
}

std::string expand(const Pass& pass, const Macro& macro, std::span<const Operand> arguments, std::size_t count) {
  return (macro.is_of_rars ? expand_as_rars : expand_as_gnu)(pass, macro, arguments, count);
}

std::string with_values(const Pass& pass, std::span<const Statement> body,
                        const std::map<std::string_view, std::string>& values) {
  std::string text;
  for (const Statement& statement : body) {
    std::string_view rest = text_of(statement.tokens);
    for (std::size_t slash = rest.find('\\'); slash != std::string_view::npos; slash = rest.find('\\')) {
      append(pass, text, rest.substr(0, slash));
      rest.remove_prefix(slash + 1);
      std::size_t length = rest.starts_with('@') ? 1 : 0;
      while (!rest.starts_with('@') && length < rest.size() && is_word(rest.substr(length))) ++length;
      if (const auto value = values.find(rest.substr(0, length)); value != values.end()) {
        append(pass, text, value->second);
        rest.remove_prefix(length);
      } else if (rest.starts_with("()")) {
        rest.remove_prefix(2);  // It only ends a parameter's name.
      } else {
        text += '\\';
      }
    }
    append(pass, text, rest);
    text += '\n';
  }
  return text;
}

std::string value_of_argument(Operand argument) {
  if (argument.size() == 1) return std::string(without_quotes(argument[0]));
  std::string text;
  for (std::size_t index = 0; index < argument.size(); ++index) {
    if (index > 0 && keeps_blank(argument[index - 1], argument[index])) text += ' ';
    text += argument[index];
  }
  return text;
}

std::string with_names_replaced(const Pass& pass, Operand tokens,
                                const std::map<std::string, std::string, std::less<>>& replacements) {
  std::string text;
  for (std::size_t index = 0; index < tokens.size(); ++index) {
    if (index > 0 && !touch(tokens[index - 1], tokens[index])) text += ' ';
    const bool is_parameter =
        tokens[index] == "%" && index + 1 < tokens.size() && replacements.contains(text_of(tokens.subspan(index, 2)));
    const Token name = is_parameter ? text_of(tokens.subspan(index++, 2)) : tokens[index];
    const auto found = replacements.find(name);
    append(pass, text, found != replacements.end() ? found->second : name);
  }
  return text;
}

}  // namespace brainscan::frontends::riscu
