#pragma once

#include <deque>

#include "frontends/riscu/assembly/macros.hpp"

namespace brainscan::frontends::riscu {

/// Decides which statements a pass assembles: it follows macros, repeats, conditionals and included files. Conditions
/// may speak of symbols, so each pass has a reader of its own.
class Reader {
 public:
  /// `pass` must outlive the reader, and must not be used after it: the text that macros make is the reader's.
  explicit Reader(Pass& pass);

  /// Assembles the files that the user gave, and those that they import.
  void read_all();

 private:
  using Statements = std::span<const Statement>;

  struct Conditional {
    const Statement* start = nullptr;
    bool is_active = false;
    bool is_settled = false;  ///< No later branch can be taken.
  };

  /// What has been cut short, by `.exitm` or `.end`.
  enum class Exit : std::uint8_t { none, macro, file };

  void read_file(std::uint32_t file);
  void read(Statements statements);
  void read_text(std::string text);
  /// `rest` is the statements that follow, and loses those that belong to this one.
  void read_statement(const Statement& written, Statements& rest);
  void assemble(const Statement& statement, const std::string& name);
  void spend(std::size_t statements, std::size_t bytes);

  /// These are false for a statement that is not theirs.
  bool read_conditional(const Statement& statement, const std::string& name);
  bool read_control(const Statement& statement, const std::string& name, Statements& rest);
  bool use_macro(const Statement& statement, const std::string& name);

  [[nodiscard]] const Statement& with_equivalents(const Statement& statement);
  [[nodiscard]] bool holds(const std::string& name, Operand condition);
  [[nodiscard]] Statements take_body(Statements& rest, bool is_macro);
  [[nodiscard]] std::uint32_t file_named_by(const Statement& statement);
  void define_macro_by(const Statement& statement, Statements& rest);
  void define_equivalent(const Statement& statement);
  void repeat(const Statement& statement, const std::string& name, Statements body);

  Pass* pass_;
  std::vector<std::uint32_t> units_;  ///< The files that have symbols of their own.
  std::deque<std::string> texts_;
  std::deque<std::vector<Statement>> expansions_;
  std::size_t statements_spent_ = 0, bytes_spent_ = 0, files_named_ = 0;
  unsigned depth_ = 0;
  // These are of the present file.
  std::multimap<std::string, Macro> macros_;
  std::map<std::string, std::string, std::less<>> equivalents_;
  std::vector<Conditional> conditionals_;
  std::size_t macros_used_ = 0;
  Exit exit_ = Exit::none;
  bool has_left_code_out_ = false;
};

}  // namespace brainscan::frontends::riscu
