#pragma once

#include "frontends/byte_input.hpp"
#include "frontends/cstar/lowering/memory.hpp"
#include "frontends/cstar/lowering/symbols.hpp"

namespace brainscan::frontends::cstar {

/// A variable of the program.
struct Symbol {
  Type type;
  ir::Position position;
  ir::VariableId variable = ir::no_id;  ///< Unless it is a declared array, which cannot be assigned.
  Address value;
};

/// A read of a local variable that is no parameter.
struct LocalRead {
  ir::VariableId variable = ir::no_id;
  ir::LocationId location = ir::no_id;
  std::size_t earlier_sites = 0;
  ir::Term condition;  ///< False where `&&` or `||` skips it.
  ir::Position position;
};

/// A call whose edge, the only one at its location, still lacks its target and the callee's parameters.
struct PendingCall {
  ir::LocationId location = ir::no_id;
  ir::ProcedureId callee = ir::no_id;
  std::vector<ir::Term> arguments;  ///< One for each of the callee's `parameters`.
};

/// Bytes that must lie within the block of their address.
struct Access {
  ir::LocationId location = ir::no_id;
  ir::Term guard;  ///< False where `&&` or `||` skips it.
  Address address;
  ir::Term length;
};

/// A loop consists of `head` and the locations from `first` to before `end`.
struct Loop {
  ir::LocationId head = ir::no_id;
  ir::LocationId first = ir::no_id;
  ir::LocationId end = ir::no_id;
  ir::LocationId way_back = ir::no_id;  ///< Its one edge ends each round.
};

/// What is kept of a lowered procedure for the analyses that follow, and for linking.
struct Body {
  ir::LocationId begin = 0;  ///< Its locations, the entry first.
  ir::LocationId end = 0;
  /// If it is variadic, the last holds the address of the extra arguments.
  std::vector<ir::VariableId> parameters;
  ir::VariableId return_address = ir::no_id;
  std::vector<PendingCall> calls;
  std::vector<Loop> loops;
  std::vector<Access> accesses;
  /// For each local, a location whose one edge stands for its declaration.
  std::vector<std::pair<ir::VariableId, ir::LocationId>> declarations;
  std::vector<LocalRead> reads;  ///< In the order of evaluation.
};

/// Where a run goes on within the procedure.
[[nodiscard]] inline ir::LocationId local_successor(const ir::Edge& edge, const Body& body) {
  const ir::LocationId next = edge.transfer == ir::Transfer::call ? edge.resume : edge.target;
  return next >= body.begin && next < body.end ? next : ir::no_id;
}

/// "No term" if the edge does not assign the variable.
[[nodiscard]] inline ir::Term assigned_value(const ir::Edge& edge, ir::VariableId variable) {
  for (const ir::Assignment& assignment : edge.assignments) {
    if (assignment.variable == variable) return assignment.value;
  }
  return {};
}

/// What all procedures of a program share while they are lowered.
struct Unit {
  Unit(const Program& parsed, const Source& given, ir::Origin& origin)
      : program(parsed),
        source(given),
        warnings(parsed.types, origin.warnings),
        procedures(parsed, given.strict, warnings),
        memory(system, parsed.has_local_arrays),
        input(system, given, origin) {}
  Unit(const Unit&) = delete;
  Unit& operator=(const Unit&) = delete;

  ir::Term constant(ir::Word word) { return system.terms.constant(word, ir::word_width); }

  const Program& program;
  const Source& source;
  ir::System system;
  Warnings warnings;
  ProcedureTable procedures;
  Memory memory;
  ByteInput input;
  tsl::robin_map<std::string_view, Symbol> globals;
  /// Carries each call's result to its caller.
  ir::VariableId result = ir::no_id;
  ir::VariableId next_descriptor = ir::no_id;  ///< Once `open` is used.
  ir::LocationId exited = ir::no_id;
  bool is_main_called = false;
  /// The results of pointer arithmetic that are assigned, stored, passed or returned, by location and word.
  std::map<std::pair<ir::LocationId, ir::Term>, Address> moves;
  /// The globals that start as such a result.
  std::vector<std::pair<ir::VariableId, Address>> moved_globals;
};

}  // namespace brainscan::frontends::cstar
