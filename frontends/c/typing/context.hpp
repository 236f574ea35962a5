#pragma once

#include <tsl/robin_set.h>

#include "frontends/c/syntax/errors.hpp"
#include "frontends/c/syntax/tokens.hpp"
#include "frontends/c/typing/library.hpp"
#include "frontends/c/typing/punning.hpp"
#include "frontends/c/typing/rules.hpp"
#include "frontends/c/typing/scopes.hpp"

namespace brainscan::frontends::c {

using Names = tsl::robin_set<std::string_view>;

/// An error that only follows from an earlier one, and is not reported.
struct Consequence {};

/// What all files of a program share while they are read.
struct Context {
  Context(const Source& given, Dialect its_dialect, Program& made, ir::Origin& its_origin);

  /// Notes the names that a file defines at its top level, so that uses which come earlier can be judged. Gives its
  /// `static` procedures.
  Names survey(const Tokens& tokens);
  /// Checks what only the whole program can tell, and finds the entry. Throws all errors as one SourceError.
  void finish();

  void warn(ir::Position position, std::string message);
  /// Notes an error and goes on, unless there are too many.
  void report(const SourceError& error);
  void assume(std::string_view assumption);

  const Source& source;
  const Dialect dialect;
  Program& program;
  Types& types;
  ir::Origin& origin;
  Nodes nodes;
  std::unique_ptr<Rules> rules;
  Punning punning;
  Library library;

  Names defined_procedures, defined_variables;
  /// The names in what could not be read. That they are not declared is no news.
  Names excused;
  /// What is not `static`, by name.
  tsl::robin_map<std::string_view, Entity> externals;
  std::vector<Operand> calls_to_check;  ///< Those made before the definition, or without a prototype.
  std::vector<Operand> uses_of_externs;

 private:
  void check_call(const Expression& call);
  void find_entry();
  [[noreturn]] void throw_errors();

  std::vector<ir::Diagnostic> errors_;
};

}  // namespace brainscan::frontends::c
