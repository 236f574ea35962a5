#pragma once

#include <utility>

#include "frontends/c/lowering/unit.hpp"

namespace brainscan::frontends::c {

/// The procedure that is being lowered, or one of the library's that is being inlined into it.
struct Frame {
  struct Target {
    ir::LocationId location = ir::no_id;
    ir::LocationId next_location = ir::no_id;  ///< The first that was made after the label was placed, if it is.
    bool is_jumped_back_to = false;
  };

  const Procedure* procedure = nullptr;
  const Object* scope = nullptr;  ///< The innermost object that is alive.
  std::vector<Target> labels;
  // For the library.
  ir::Position call;  ///< The user's.
  const Type* unit = nullptr;
  ir::LocationId end = ir::no_id;
  Holder result;
};

/// Builds one procedure's locations in the order of its text. A statement stays at one location for as long as it only
/// reads the state. Where it must move on, the operands that still wait are first put into temporaries.
class Emitter {
 public:
  /// Without a procedure, it is for the initialisers of lasting objects, which are constants.
  Emitter(Unit& owner, const Procedure* procedure);

  Unit& unit;
  ir::Terms& terms;
  Body body;
  std::deque<Frame> frames;
  /// The operands that wait for their operator.
  std::vector<Value> stack;
  /// Where in the stack the old values of the open updates are.
  std::vector<std::size_t> old_values;
  /// True if the operand under way is evaluated: false where `&&`, `||` or `?:` skips it.
  ir::Term guard = ir::Terms::yes;

  Value pop();
  ir::Term word(const Address& value) { return value.word(terms); }
  /// Whether it is not zero.
  ir::Term truth(const Value& value);
  [[nodiscard]] bool is_in_library() const { return frames.size() > 1; }

  // Locations and edges.
  [[nodiscard]] ir::LocationId here() const { return here_; }
  ir::LocationId new_location();
  void enter(ir::LocationId location) { here_ = location; }
  void add_edge(ir::Edge edge);
  /// Leads the edge to a new location, and enters that.
  void advance(ir::Edge edge);
  /// Adds an edge that has its target. What follows is reached from elsewhere or not at all.
  void leave(ir::Edge edge);
  /// Enters a location to which edges have been added without the emitter.
  void arrive(ir::LocationId location);
  /// Whether an edge that was added so far can lead here.
  [[nodiscard]] bool is_reached() const { return is_reached_[here_ - body.begin]; }
  /// Gives the cost of the edge that ends the statement.
  ir::Term begin_statement(const Statement& statement);

  /// Adds a site, unless the failure is impossible on its face. In the library, the position is that of the user's
  /// call.
  void check(std::string_view kind, ir::Position position, ir::Term failure, const Fault& fault = {});
  void discard_run_if(ir::Term condition, bool is_stated);

  // Variables.
  Holder add_local(ir::Variable variable, Carried carried = {});
  ir::VariableId new_temporary(ir::Width width = ir::word_width);
  Holder new_temporary(const Type* type, Carried carried);
  /// The assignments that keep the waiting operands valid across an edge after which `changed` may differ.
  Assignments spill(Reads changed);
  /// Makes those assignments on an edge of their own.
  void stabilise(Reads changed);

  /// Statements within an expression leave that expression's temporaries alone.
  template <class Lower>
  void nested(const Lower& lower) {
    const std::size_t outer = std::exchange(outer_temporaries_, used_temporaries_.size());
    lower();
    outer_temporaries_ = outer;
  }

  /// Marks all locations as the procedure's.
  Body finish() &&;

 private:
  void mark_reached(ir::LocationId location);

  ir::ProcedureId procedure_;
  ir::LocationId here_ = ir::no_id;
  ir::Position statement_;
  std::vector<bool> is_reached_;
  std::map<ir::Width, std::vector<ir::VariableId>> free_temporaries_;
  std::vector<ir::VariableId> used_temporaries_;
  std::size_t outer_temporaries_ = 0;
};

}  // namespace brainscan::frontends::c
