#include "frontends/riscu/assembly/assemble.hpp"

#include "frontends/riscu/assembly/directives.hpp"
#include "frontends/riscu/assembly/expression.hpp"
#include "frontends/riscu/assembly/mnemonics.hpp"

namespace brainscan::frontends::riscu {
namespace {

using Kind = Statement::Kind;

constexpr std::size_t most_text_bytes = std::size_t{16} << 20U;
/// Labels settle in three passes. Only sizes that depend on labels further down take more.
constexpr int most_passes = 16;

/// What the file as a whole says about how to read it.
struct Dialect {
  ir::Width width = 64;
  bool has_sections = false, has_labels = false;
  const Statement* start = nullptr;
  const Statement* main = nullptr;

  [[nodiscard]] bool is_selfies() const { return !has_sections && !has_labels; }
};

Dialect dialect_of(const std::vector<Statement>& statements) {
  Dialect dialect;
  bool has_narrow_data = false, has_wide_access = false;
  for (const Statement& statement : statements) {
    const Token name = statement.name;
    dialect.has_sections |= switches_section(statement);
    if (statement.kind == Kind::label) {
      dialect.has_labels = true;
      if (name == "_start") dialect.start = &statement;
      if (name == "main") dialect.main = &statement;
    }
    has_narrow_data |= name == ".4byte";
    has_wide_access |= name == "ld" || name == "sd" || name == ".8byte";
    if (name == ".attribute" && !statement.tokens.empty() && statement.tokens.back().starts_with("\"rv32")) {
      dialect.width = 32;
    }
  }
  // Nothing else tells what `selfie -m32` wrote.
  if (dialect.is_selfies() && has_narrow_data && !has_wide_access) dialect.width = 32;
  return dialect;
}

void assemble_statement(Pass& pass, const Statement& statement) {
  if (pass.section == Section::discarded && !switches_section(statement)) return;
  pass.begin(statement);
  if (statement.kind == Kind::label) {
    pass.define_label(statement.name);
  } else if (statement.kind == Kind::definition) {
    if (statement.tokens.empty()) pass.fail(statement.name, "expected a value after '='");
    pass.define_constant(statement.name, evaluate(pass, statement.tokens));
  } else if (statement.name.starts_with('.')) {
    assemble_directive(pass, statement);
  } else {
    assemble_instruction(pass, statement);
  }
}

void assemble_all(Pass& pass, const std::vector<Statement>& statements, const Dialect& dialect) {
  if (dialect.start == nullptr && dialect.main != nullptr) {
    pass.begin(*dialect.main);
    assemble_call_of_main(pass, dialect.main->name);
  }
  for (const Statement& statement : statements) {
    if (dialect.is_selfies()) {
      pass.section = makes_data(statement) ? Section::data : Section::text;
    } else if (!dialect.has_sections && makes_data(statement)) {
      pass.fail(statement.name, "put .data before data, or .text before what belongs in the code");
    }
    assemble_statement(pass, statement);
  }
}

}  // namespace

Image assemble(std::string_view text) {
  if (text.size() > most_text_bytes) {
    throw SourceError({},
                      "the file exceeds the limit of " + std::to_string(most_text_bytes >> 20U) + " MiB of assembly");
  }
  const std::vector<Statement> statements = parse_assembly(text);
  const Dialect dialect = dialect_of(statements);
  Layout layout;
  for (int count = 0; count < most_passes; ++count) {
    Pass pass(text, layout, dialect.width);
    assemble_all(pass, statements, dialect);
    if (!pass.is_final()) {
      layout = pass.layout();
      continue;
    }
    const ir::Word entry = dialect.start != nullptr ? pass.value_of(dialect.start->name) : Layout::code_start;
    Image image = std::move(pass).image();
    image.entry = entry;
    image.is_selfies = dialect.is_selfies();
    return image;
  }
  throw SourceError({}, "the symbols never settle; one of them, or a size, depends on itself");
}

}  // namespace brainscan::frontends::riscu
