#pragma once

#include <tsl/robin_map.h>

#include "frontends/cstar/syntax/program.hpp"
#include "ir/system.hpp"

namespace brainscan::frontends::cstar {

enum class Builtin : std::uint8_t {
  none,
  exit,
  read,
  write,
  open,
  allocate,
  switch_context,
  assertion,
  assumption,
  // These three take the name of a local variable.
  var_start,
  var_arg,
  var_end,
};

/// What a name means in a call.
struct Callee {
  Builtin builtin = Builtin::none;
  ir::ProcedureId procedure = ir::no_id;  ///< Unless it is built in.
  Type result;
  std::size_t arguments = 0;
  bool is_variadic = false;
};

/// The type checker, which like selfie's only warns.
class Warnings {
 public:
  Warnings(const Types& types, std::vector<ir::Diagnostic>& warnings) : types_(&types), warnings_(&warnings) {}

  void add(ir::Position position, std::string message) { warnings_->push_back({position, std::move(message)}); }
  void expect(Type expected, Type found, ir::Position position);

 private:
  const Types* types_;
  std::vector<ir::Diagnostic>* warnings_;
};

/// A program's procedures by name. Its members throw SourceError.
class ProcedureTable {
 public:
  ProcedureTable(const Program& program, bool strict, Warnings& warnings);

  /// Those that count, which leaves out redefinitions. An index is the procedure's id in the system.
  [[nodiscard]] const std::vector<const Procedure*>& definitions() const { return definitions_; }
  [[nodiscard]] ir::ProcedureId main() const { return main_; }
  [[nodiscard]] Callee callee(std::string_view name, ir::Position call) const;

 private:
  struct Entry {
    const Procedure* first = nullptr;
    ir::ProcedureId definition = ir::no_id;
  };

  void add(const Procedure& procedure, Warnings& warnings);

  bool strict_;
  tsl::robin_map<std::string_view, Entry> entries_;
  std::vector<const Procedure*> definitions_;
  ir::ProcedureId main_ = ir::no_id;
};

}  // namespace brainscan::frontends::cstar
