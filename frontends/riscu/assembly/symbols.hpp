#pragma once

#include <tsl/robin_map.h>

#include <optional>

#include "frontends/riscu/assembly/syntax.hpp"

namespace brainscan::frontends::riscu {

/// The symbols of all files, as one pass of the assembler defines them. Each file has its own, and shares those that it
/// declares global. A symbol that the pass has not got to yet has its value from the pass before.
class Symbols {
 public:
  using Table = tsl::robin_map<std::string, ir::Word>;

  /// What one pass leaves to the next.
  struct Values {
    std::vector<Table> of_files;  ///< For a constant that is set several times, the first value.
    Table globals;

    friend bool operator==(const Values&, const Values&) = default;
  };

  enum class Binding : std::uint8_t {
    local,
    global,
    weak,  ///< Global, but it yields to another file's definition, and is 0 if no file has one.
  };

  /// `assumed` must outlive it.
  explicit Symbols(const Values& assumed) : assumed_(&assumed) {}

  void begin_file();
  /// Shares the file's global symbols. Gives the name of one that another file has too, if any.
  [[nodiscard]] std::optional<std::string> end_file();

  void bind(Token name, Binding binding) { bindings_[std::string(name)] = binding; }
  [[nodiscard]] std::optional<Binding> binding_of(Token name) const;

  /// These are false if the name is taken. A number may be the label of many places, and a constant may be set anew.
  [[nodiscard]] bool define_label(Token name, ir::Word address);
  [[nodiscard]] bool define_constant(Token name, ir::Word value);
  /// Moves the latest labels, if they are at `from`.
  void move_labels(ir::Word from, ir::Word to);
  /// Defines a global symbol unless a file has. For after the last file.
  void provide(const std::string& name, ir::Word value) { values_.globals.emplace(name, value); }

  /// Of a symbol, or of a reference such as `1b` or `1f` to a numbered label.
  [[nodiscard]] std::optional<ir::Word> value_of(Token name) const;
  /// Whether the file has defined it so far.
  [[nodiscard]] bool is_defined(Token name) const { return values_.of_files.back().contains(std::string(name)); }

  [[nodiscard]] const Values& values() const { return values_; }

 private:
  [[nodiscard]] std::string key_of(Token name) const;

  const Values* assumed_;
  Values values_;
  tsl::robin_map<std::string, Binding> global_bindings_;
  // These are of the present file.
  Table constants_;
  Table times_defined_;  ///< Of numbered labels.
  tsl::robin_map<std::string, Binding> bindings_;
  std::vector<std::string> labels_;
};

}  // namespace brainscan::frontends::riscu
