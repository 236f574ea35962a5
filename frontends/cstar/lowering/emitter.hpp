#pragma once

#include "frontends/cstar/lowering/unit.hpp"

namespace brainscan::frontends::cstar {

/// What a term reads, from the least to the most that can change under it.
enum class Reads : std::uint8_t {
  temporaries,  ///< Or nothing. A temporary is assigned once in a statement.
  locals,       ///< No callee can change them, since C* cannot take their address.
  globals,
  anything,  ///< Memory, or the result of the last call.
};

/// An operand, as terms over the state on arrival at the current location.
struct Value : Address {
  Type type;
  Reads reads = Reads::temporaries;
};

/// Builds one procedure's locations in the order of its text. A statement stays at one location for as long as it only
/// reads the state. Where it must move on, the operands that still wait are first put into temporaries.
class Emitter {
 public:
  /// `procedure` is `no_id` for the initialisers of globals, which are constants.
  Emitter(Unit& owner, ir::ProcedureId procedure);

  Unit& unit;
  ir::Terms& terms;
  Body body;
  /// The operands that wait for their operator.
  std::vector<Value> stack;
  /// True if the operand under way is evaluated: false where `&&` or `||` skips it.
  ir::Term guard = ir::Terms::yes;

  Value pop();
  ir::Term word(const Value& value) { return value.word(terms); }
  /// The same, for a value that is assigned, stored, passed or returned at the current location.
  ir::Term kept_word(const Value& value);
  /// Whether it is not zero.
  ir::Term truth(const Value& value);

  // Locations and edges.
  [[nodiscard]] ir::LocationId here() const { return here_; }
  ir::LocationId new_location();
  void enter(ir::LocationId location) { here_ = location; }
  void add_edge(ir::Edge edge) { unit.system.add_edge(here_, std::move(edge)); }
  /// Leads the edge to a new location, and enters that.
  void advance(ir::Edge edge);
  /// Adds an edge that has its target. What follows is reached from elsewhere or not at all.
  void leave(ir::Edge edge);
  void begin_step(ir::Position position);
  [[nodiscard]] ir::Term one_step() const { return one_step_; }

  /// Adds one check with a site for each failure that is possible on its face.
  void check(std::string_view kind, ir::Position position, std::initializer_list<ir::Term> failures);
  /// Whether any of `length` bytes is outside the address's block. The result is meant for a site at this location.
  ir::Term is_outside(const Address& address, ir::Term length);
  void check_access(const Address& address, ir::Position position);
  /// With its checks.
  ir::Term load(const Address& address, ir::Position position);

  // Variables.
  ir::VariableId add_local(std::string_view name, bool is_hidden);
  ir::VariableId new_temporary();
  /// The assignments that keep the waiting operands valid across an edge after which `changed` may differ.
  std::vector<ir::Assignment> spill(Reads changed);
  void open_scope() { scope_starts_.push_back(declared_.size()); }
  void close_scope();
  void declare(std::string_view name, const Symbol& symbol);
  /// Throws SourceError if there is none.
  [[nodiscard]] Symbol find(std::string_view name, ir::Position use) const;
  [[nodiscard]] bool is_local(const Symbol& symbol) const;
  /// The value of a variable, noting the read of one that may be unassigned.
  Value read(const Symbol& symbol, ir::Position position);

  [[nodiscard]] ir::ProcedureId procedure() const { return procedure_; }
  /// Marks all locations as the procedure's.
  Body finish() &&;

 private:
  struct Declared {
    std::string_view name;
    Symbol symbol;
    std::size_t hidden = nothing_hidden;  ///< The outer variable of the same name.
  };
  static constexpr std::size_t nothing_hidden = ~std::size_t{0};

  ir::ProcedureId procedure_;
  ir::LocationId here_ = ir::no_id;
  ir::Position statement_;
  ir::Term one_step_;
  std::vector<ir::VariableId> temporaries_;
  std::size_t used_temporaries_ = 0;
  std::vector<Declared> declared_;
  std::vector<std::size_t> scope_starts_{0};
  tsl::robin_map<std::string_view, std::size_t> innermost_;
};

}  // namespace brainscan::frontends::cstar
