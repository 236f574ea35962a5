#include "frontends/riscu/assembly/reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "frontends/riscu/assembly/directives.hpp"
#include "frontends/riscu/assembly/expression.hpp"
#include "frontends/riscu/assembly/mnemonics.hpp"

namespace brainscan::frontends::riscu {
namespace {

using Group = Section::Group;

constexpr unsigned deepest_nesting = 200;
constexpr std::size_t most_repeated_statements = 4'000'000;
constexpr std::size_t most_includes = 10'000;

bool is_one_of(std::string_view name, std::initializer_list<std::string_view> names) {
  return std::ranges::find(names, name) != names.end();
}

}  // namespace

Reader::Reader(Pass& pass) : pass_(&pass), units_(pass.files().given()) { std::iota(units_.begin(), units_.end(), 0); }

void Reader::read_all() {
  // NOLINTNEXTLINE(modernize-loop-convert): an import makes the list grow.
  for (std::size_t index = 0; index < units_.size(); ++index) read_file(units_[index]);
}

void Reader::read_file(std::uint32_t file) {
  macros_.clear();
  equivalents_.clear();
  macros_used_ = 0;
  exit_ = Exit::none;
  pass_->begin_file();
  read(pass_->files().statements(file));
  if (!conditionals_.empty() && exit_ != Exit::file) {
    throw SourceError(conditionals_.back().start->position, "this conditional has no .endif");
  }
  conditionals_.clear();
  pass_->end_file();
}

void Reader::read(Statements statements) {
  if (depth_ > 0) spend(statements.size() + 1, 0);
  if (++depth_ > deepest_nesting) {
    pass_->fail({}, fmt::format("macros, repeats and included files are nested more than {} deep", deepest_nesting));
  }
  while (!statements.empty() && exit_ == Exit::none) {
    const Statement& statement = statements.front();
    statements = statements.subspan(1);
    read_statement(statement, statements);
  }
  --depth_;
}

void Reader::read_text(std::string text) {
  spend(0, text.size());
  read(expansions_.emplace_back(
      parse_assembly(texts_.emplace_back(std::move(text)), pass_->statement().position, true)));
}

void Reader::spend(std::size_t statements, std::size_t bytes) {
  statements_spent_ += statements;
  bytes_spent_ += bytes;
  if (statements_spent_ <= most_repeated_statements && bytes_spent_ <= most_text_bytes) return;
  pass_->fail({}, fmt::format("macros and repeats exceed the limit of {} statements or {} MiB",
                              most_repeated_statements, most_text_bytes >> 20U));
}

void Reader::read_statement(const Statement& written, Statements& rest) {
  pass_->begin(written);
  std::string name = in_lower_case(written.name());
  if (!written.is_label && name.starts_with('.') && read_conditional(written, name)) return;
  if (!conditionals_.empty() && !conditionals_.back().is_active) return;
  if (written.is_label) return pass_->define_label(written.name());

  const Statement& statement = is_one_of(name, {".eqv", ".macro"}) ? written : with_equivalents(written);
  if (&statement != &written) name = in_lower_case(statement.name());
  if (const Operand value = statement.rest(); !value.empty() && (value[0] == "=" || value[0] == "==")) {
    if (value.size() == 1) pass_->fail({}, "expected a value after '='");
    if (name == ".") return assemble_directive(*pass_, ".org", value.subspan(1));
    return pass_->define_constant(statement.name(), evaluate(*pass_, value.subspan(1)));
  }
  if (is_one_of(name, {".include", ".import", ".incbin"}) && ++files_named_ > most_includes)
    pass_->fail({}, fmt::format("files are included more often than the limit of {}", most_includes));
  if (use_macro(statement, name) || (name.starts_with('.') && read_control(statement, name, rest))) return;
  assemble(statement, name);
}

void Reader::assemble(const Statement& statement, const std::string& name) {
  // Selfie names no sections: its directives make the data.
  if (pass_->is_selfies() && name.starts_with('.') != (pass_->section().group == Group::data)) {
    pass_->enter(name.starts_with('.') ? Section{".data", Group::data} : Section{".text", Group::code});
    pass_->begin(statement);
  }
  if (name.starts_with('.')) return assemble_directive(*pass_, name, statement.rest());
  const Group group = pass_->section().group;
  if (group == Group::discarded) {
    if (pass_->platform().is_simulator())
      pass_->fail({}, fmt::format("{} knows no section of that name; put .text before this", pass_->platform().title));
    if (!std::exchange(has_left_code_out_, true))
      pass_->warn({}, "this section is not loaded, so its instructions are left out; give it the flags \"ax\"");
    return;
  }
  if (group == Group::code || pass_->mode.data_directive.empty() || is_mnemonic(name)) {
    return assemble_instruction(*pass_, name, statement.rest());
  }
  pass_->note_habit_of(platforms::rars);
  assemble_directive(*pass_, std::string(pass_->mode.data_directive), statement.tokens);
}

const Statement& Reader::with_equivalents(const Statement& statement) {
  const auto has_equivalent = [&](Token token) { return equivalents_.contains(token); };
  if (equivalents_.empty() || std::ranges::none_of(statement.tokens, has_equivalent)) return statement;
  const std::string& text = texts_.emplace_back(with_names_replaced(*pass_, statement.tokens, equivalents_));
  spend(0, text.size());
  const Statements replaced = expansions_.emplace_back(parse_assembly(text, statement.position, true));
  if (replaced.size() != 1) pass_->fail({}, "with the names of .eqv replaced, this is no longer one statement");
  pass_->begin(replaced.front());
  return replaced.front();
}

// It replaces text, as in RARS, where it may name a register or a whole instruction. That also gives the GNU
// assembler's meaning, which is to work an expression out anew at each use.
void Reader::define_equivalent(const Statement& statement) {
  Operand value = statement.rest();
  if (value.empty() || !is_symbol(value[0])) pass_->fail({}, "expected a name");
  const Token name = value[0];
  const bool has_comma = value.size() > 1 && value[1] == ",";
  if (!has_comma) pass_->note_habit_of(platforms::rars);
  value = value.subspan(has_comma ? 2 : 1);
  if (value.empty()) pass_->fail({}, "'.eqv' lacks an operand");
  const bool is_expression = has_comma && std::ranges::none_of(value, [](Token token) {
                               return is_string(token) || token == "," || token == ":" || register_named(token);
                             });
  // The GNU assembler also takes a use that comes before the definition.
  if (is_expression && std::ranges::none_of(value, is_symbol)) pass_->define_constant(name, evaluate(*pass_, value));
  const std::string text = with_names_replaced(*pass_, value, equivalents_);
  spend(0, text.size());
  const bool needs_brackets = is_expression && value.size() > 1 && !pass_->platform().is_simulator();
  equivalents_[std::string(name)] = needs_brackets ? "(" + text + ")" : text;
}

bool Reader::read_conditional(const Statement& statement, const std::string& name) {
  if (name.starts_with(".if")) {
    const bool is_skipped = !conditionals_.empty() && !conditionals_.back().is_active;
    const bool is_active = !is_skipped && holds(name, statement.rest());
    conditionals_.push_back({&statement, is_active, is_skipped || is_active});
    return true;
  }
  if (!is_one_of(name, {".else", ".elseif", ".endif"})) return false;
  if (conditionals_.empty()) pass_->fail({}, fmt::format("'{}' has no .if before it", name));
  if (name == ".endif") {
    conditionals_.pop_back();
    return true;
  }
  Conditional& present = conditionals_.back();
  present.is_active = !present.is_settled && (name == ".else" || holds(".if", statement.rest()));
  present.is_settled |= present.is_active;
  return true;
}

bool Reader::holds(const std::string& name, Operand condition) {
  if (is_one_of(name, {".ifb", ".ifnb"})) return condition.empty() == (name == ".ifb");
  if (is_one_of(name, {".ifc", ".ifnc", ".ifeqs", ".ifnes"})) {
    const auto comma = std::ranges::find(condition, ",");
    if (comma == condition.end()) pass_->fail({}, "expected two texts with a comma between them");
    const bool are_equal = std::ranges::equal(Operand(condition.begin(), comma), Operand(comma + 1, condition.end()));
    return are_equal == is_one_of(name, {".ifc", ".ifeqs"});
  }
  if (is_one_of(name, {".ifdef", ".ifndef", ".ifnotdef"})) {
    if (condition.size() != 1) pass_->fail({}, "expected a name");
    return (pass_->symbols().is_defined(condition[0]) || equivalents_.contains(condition[0])) == (name == ".ifdef");
  }
  if (!is_one_of(name, {".if", ".ifne", ".ifeq", ".iflt", ".ifle", ".ifgt", ".ifge"})) {
    pass_->fail({}, fmt::format("unknown directive '{}'", name));
  }
  const auto value = static_cast<std::int64_t>(evaluate(*pass_, with_equivalents(pass_->statement()).rest()));
  if (value == 0) return is_one_of(name, {".ifeq", ".ifle", ".ifge"});
  return is_one_of(name, {".if", ".ifne"}) || name[3] == (value < 0 ? 'l' : 'g');
}

bool Reader::read_control(const Statement& statement, const std::string& name, Statements& rest) {
  if (name == ".macro") {
    define_macro_by(statement, rest);
  } else if (name == ".purgem") {
    macros_.erase(in_lower_case(text_of(statement.rest())));
  } else if (name == ".eqv") {
    define_equivalent(statement);
  } else if (is_one_of(name, {".rept", ".irp", ".irpc"})) {
    repeat(statement, name, take_body(rest, false));
  } else if (name == ".include") {
    read(pass_->files().statements(file_named_by(statement)));
  } else if (name == ".import") {
    pass_->note_habit_of(platforms::venus);
    if (const auto file = file_named_by(statement); std::ranges::count(units_, file) == 0) units_.push_back(file);
  } else if (name == ".exitm" || name == ".end") {
    if (name == ".exitm" && !statement.is_expanded) pass_->fail({}, "'.exitm' is outside any macro");
    exit_ = name == ".end" ? Exit::file : Exit::macro;
  } else if (is_one_of(name, {".endm", ".end_macro", ".endr"})) {
    pass_->fail({}, fmt::format("'{}' ends nothing", name));
  } else {
    return false;
  }
  return true;
}

std::uint32_t Reader::file_named_by(const Statement& statement) {
  if (statement.rest().empty()) pass_->fail({}, "expected a file's name");
  return pass_->files().include(value_of_argument(statement.rest()), statement.position);
}

Reader::Statements Reader::take_body(Statements& rest, bool is_macro) {
  std::size_t open = 1;
  for (std::size_t index = 0; index < rest.size(); ++index) {
    if (rest[index].is_label || !rest[index].name().starts_with('.')) continue;
    const std::string name = in_lower_case(rest[index].name());
    if (is_macro ? name == ".macro" : is_one_of(name, {".rept", ".irp", ".irpc"})) ++open;
    if (is_macro ? is_one_of(name, {".endm", ".end_macro"}) : name == ".endr") --open;
    if (open == 0) return std::exchange(rest, rest.subspan(index + 1)).first(index);
  }
  pass_->fail({}, is_macro ? "this macro has no .endm or .end_macro" : "this repeat has no .endr");
}

void Reader::define_macro_by(const Statement& statement, Statements& rest) {
  const Statements following = rest;
  const Statements body = take_body(rest, true);
  const bool is_of_rars = in_lower_case(following[body.size()].name()) == ".end_macro";
  if (is_of_rars) pass_->note_habit_of(platforms::rars);
  if (statement.rest().empty() || !is_symbol(statement.rest()[0])) pass_->fail({}, "expected the macro's name");
  const Token name = statement.rest()[0];
  // Only RARS minds the letter case, and only it tells macros apart by their number of parameters.
  if (!is_of_rars && macros_.contains(in_lower_case(name))) {
    pass_->fail(name, fmt::format("the macro '{}' is already defined", name));
  }
  Macro macro = define_macro(*pass_, statement.rest().subspan(1), body, is_of_rars);
  macro.name = name;
  macros_.emplace(in_lower_case(name), std::move(macro));
}

bool Reader::use_macro(const Statement& statement, const std::string& name) {
  const auto [first, last] = macros_.equal_range(name);
  // In RARS, the latest definition holds.
  for (auto found = std::reverse_iterator(last); found != std::reverse_iterator(first); ++found) {
    const Macro& macro = found->second;
    const std::vector<Operand> arguments = arguments_in(statement.rest(), macro.is_of_rars);
    if (macro.is_of_rars && (macro.name != statement.name() || arguments.size() != macro.parameters.size())) continue;
    const std::size_t open_conditionals = conditionals_.size();
    read_text(expand(*pass_, macro, arguments, macros_used_++));
    if (exit_ == Exit::macro) {
      conditionals_.resize(std::min(conditionals_.size(), open_conditionals));
      exit_ = Exit::none;
    }
    return true;
  }
  if (first != last && first->second.name == statement.name() && !is_mnemonic(name)) {
    pass_->fail({}, fmt::format("no macro '{}' takes that many arguments", statement.name()));
  }
  return false;
}

void Reader::repeat(const Statement& statement, const std::string& name, Statements body) {
  if (name == ".rept") {
    for (ir::Word left = size_of(*pass_, statement.rest()); left > 0 && exit_ == Exit::none; --left) read(body);
    return;
  }
  const std::vector<Operand> arguments = arguments_in(statement.rest(), false);
  if (arguments.empty() || arguments[0].size() != 1) pass_->fail({}, "expected a name, and its values");
  std::vector<std::string> values;
  for (const Operand argument : std::span(arguments).subspan(1)) {
    if (name == ".irp") {
      values.emplace_back(value_of_argument(argument));
      continue;
    }
    for (const char letter : value_of_argument(argument)) values.emplace_back(1, letter);
  }
  if (values.empty()) values.emplace_back();
  for (const std::string& value : values) {
    pass_->begin(statement);
    read_text(with_values(*pass_, body, {{arguments[0][0], value}}));
  }
}

}  // namespace brainscan::frontends::riscu
