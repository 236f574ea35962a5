#include "ir/transforms/product/functions.hpp"

#include <algorithm>
#include <set>

#include "ir/liveness.hpp"
#include "ir/walk.hpp"

namespace brainscan::ir {
namespace {

class FunctionFinder {
 public:
  explicit FunctionFinder(const Pair& pair) : pair_(pair), system_(pair.system), terms_(pair.system.terms) {
    for (const Location& location : system_.locations) {
      for (const Edge& edge : location.edges) {
        for (const Assignment& assignment : edge.assignments) assigned_.insert(assignment.variable);
        assigned_.insert(edge.effect.results.begin(), edge.effect.results.end());
        if (edge.transfer == Transfer::call && edge.target != no_id) calls_.emplace(edge.target, &edge);
        if (edge.transfer == Transfer::return_from_call && edge.computed_target)
          return_addresses_.insert(terms_.displaced(edge.computed_target).base);
      }
    }
    for (VariableId id = 0; id < system_.variables.size(); ++id) {
      if (system_.variables[id].cursor != no_id) stack_.insert({id, system_.variables[id].cursor});
    }
  }

  std::optional<Function> function(ProcedureId id) {
    Function function{system_.procedures[id].entry};
    if (!calls_.contains(function.entry)) return std::nullopt;
    const std::set<LocationId> body = body_of(function.entry);
    const auto calls_it = [&](LocationId at) {
      return std::ranges::any_of(system_.locations[at].edges, [&](const Edge& edge) {
        return edge.transfer == Transfer::call && edge.target == function.entry;
      });
    };
    const bool is_one = std::ranges::any_of(body, calls_it) && find_result(id, body, function) &&
                        keeps_to_itself(body, function) && find_parameters(id, function);
    return is_one ? std::optional{std::move(function)} : std::nullopt;
  }

 private:
  /// A procedure at which runs start exits instead of returning if nothing has called it.
  [[nodiscard]] bool is_exit_of_uncalled(const Edge& edge) const {
    const Node& guard = terms_[edge.guard];
    return guard.op == Op::eq && terms_.word(guard.args[1]) == Word{0} && is_return_address(guard.args[0]);
  }

  [[nodiscard]] bool is_return_address(Term term) const {
    return return_addresses_.contains(term) && terms_[term].op == Op::variable &&
           system_.variables[terms_[term].value].procedure != no_id;
  }

  /// With the procedures that it calls.
  [[nodiscard]] std::set<LocationId> body_of(LocationId entry) const {
    std::set<LocationId> body;
    for (std::vector pending{entry}; !pending.empty();) {
      const LocationId at = pending.back();
      pending.pop_back();
      if (at == no_id || !body.insert(at).second) continue;
      for (const Edge& edge : system_.locations[at].edges) {
        if (!is_exit_of_uncalled(edge)) pending.insert(pending.end(), {edge.target, edge.resume});
      }
    }
    return body;
  }

  bool find_result(ProcedureId id, const std::set<LocationId>& body, Function& function) const {
    for (const LocationId at : body) {
      for (const Edge& edge : system_.locations[at].edges) {
        if (system_.locations[at].procedure != id || !edge.computed_target) continue;
        const auto is_result = [&](const Assignment& assignment) {
          return system_.variables[assignment.variable].is_register;
        };
        // A pointer may come with more results, such as the row that it keeps to.
        if (std::ranges::count_if(edge.assignments, is_result) != 1) return false;
        const auto result = std::ranges::find_if(edge.assignments, is_result);
        if (function.result != no_id && function.result != result->variable) return false;
        function.result = result->variable;
        function.return_address = terms_.displaced(edge.computed_target);
      }
    }
    return function.result != no_id && is_return_address(function.return_address.base);
  }

  /// It may use locals, the stack that saves them, results of its calls, and what never changes.
  [[nodiscard]] bool keeps_to_itself(const std::set<LocationId>& body, const Function& function) const {
    std::set<VariableId> own = stack_;
    std::vector<Term> reads;
    std::vector<Term> failures;
    std::vector<VariableId> writes;
    for (const LocationId at : body) {
      if (at == pair_.program.end || at == pair_.reference.end) return false;
      for (const Site& site : system_.locations[at].sites) {
        if (site.check == pair_.difference || site.check == pair_.alignment) return false;
        failures.push_back(site.failure);
      }
      for (const Edge& edge : system_.locations[at].edges) {
        if (is_exit_of_uncalled(edge)) continue;
        if (edge.effect || (edge.computed_target && edge.transfer != Transfer::return_from_call)) return false;
        std::ranges::copy(terms_of(edge), std::back_inserter(reads));
        for (const auto& [variable, value] : edge.assignments) {
          writes.push_back(variable);
          if (edge.computed_target && system_.variables[variable].is_register) own.insert(variable);
        }
      }
    }
    if (std::ranges::count(leaves(terms_, failures), function.return_address.base) != 0) return false;
    reads.insert(reads.end(), failures.begin(), failures.end());
    const auto is_own = [&](VariableId id) { return own.contains(id) || system_.variables[id].procedure != no_id; };
    return std::ranges::all_of(writes, is_own) && std::ranges::all_of(leaves(terms_, reads), [&](Term leaf) {
             const auto id = static_cast<VariableId>(terms_[leaf].value);
             return is_own(id) || !assigned_.contains(id);
           });
  }

  /// They are the locals that each call assigns. No other may be read before it is written.
  bool find_parameters(ProcedureId id, Function& function) {
    if (!liveness_) liveness_.emplace(system_, Flow(system_), true);
    const auto [first, last] = calls_.equal_range(function.entry);
    for (const VariableId local : system_.procedures[id].locals) {
      const bool is_passed = !system_.variables[local].is_hidden && std::all_of(first, last, [&](const auto& call) {
        return std::ranges::count(call.second->assignments, local, &Assignment::variable) != 0;
      });
      if (is_passed) {
        function.parameters.push_back(local);
      } else if (system_.term(local) != function.return_address.base && liveness_->is_live(local, function.entry)) {
        return false;
      }
    }
    return true;
  }

  const Pair& pair_;
  const System& system_;
  const Terms& terms_;
  std::set<VariableId> assigned_;
  std::set<VariableId> stack_;
  std::set<Term> return_addresses_;
  std::multimap<LocationId, const Edge*> calls_;  ///< By their targets.
  std::optional<Liveness> liveness_;
};

}  // namespace

std::map<ProcedureId, Function> recursive_functions(const Pair& pair) {
  std::map<ProcedureId, Function> functions;
  FunctionFinder finder(pair);
  for (ProcedureId id = 0; id < pair.system.procedures.size(); ++id) {
    if (pair.system.procedures[id].locals.empty()) continue;
    if (std::optional<Function> function = finder.function(id)) functions.emplace(id, std::move(*function));
  }
  return functions;
}

}  // namespace brainscan::ir
