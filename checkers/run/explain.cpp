#include "checkers/run/explain.hpp"

#include <algorithm>

#include "checkers/run/interpreter.hpp"
#include "ir/walk.hpp"

namespace brainscan::checkers {
namespace {

/// Watching an element takes the run step by step, which gets this far in about a tenth of a second.
constexpr ir::Step longest_watched_run = 3'000'000;
constexpr std::size_t most_changes = 8;
constexpr std::size_t most_values = 12;

/// Runs up to the finding, and shows `visit` its site and state.
void repeat(const ir::System& system, ir::CheckId check, const Finding& finding,
            std::function<bool(const Moment&)> on_step,
            const std::function<void(const ir::Site&, const Moment&)>& visit) {
  const RunOptions options{
      .witness = finding.witness, .is_silent = true, .on_step = std::move(on_step), .step_limit = finding.step};
  const auto on_failure = [&](const ir::Site& site, ir::Step step, const Moment& moment) {
    if (site.check != check || step != finding.step) return true;
    visit(site, moment);
    return false;
  };
  interpret(system, {options, on_failure});
}

std::vector<ir::Change> history(const ir::System& system, ir::CheckId check, const Finding& finding,
                                ir::VariableId array, ir::Word index) {
  std::vector<ir::Change> changes;
  if (finding.step > longest_watched_run) return changes;
  std::optional<ir::Change> under_way;
  const auto look = [&](const Moment& moment) {
    const ir::Word now = moment.element(array, index);
    if (under_way && under_way->before != now) {
      if (changes.size() == most_changes) changes.erase(changes.begin());
      changes.emplace_back(*under_way).after = now;
    }
    under_way = {moment.location(), moment.step(), now};
    return true;
  };
  repeat(system, check, finding, look, [&](const ir::Site&, const Moment& moment) { look(moment); });
  return changes;
}

}  // namespace

std::vector<NamedValue> values_behind(const ir::System& system, const ir::Site& site, const Moment& moment) {
  std::vector<NamedValue> values;
  if (site.failure == ir::Terms::yes) return values;
  for (const ir::Term leaf : ir::leaves(system.terms, {&site.failure, 1})) {
    const auto id = static_cast<ir::VariableId>(system.terms[leaf].value);
    const ir::Variable& variable = system.variables[id];
    if (variable.is_hidden || values.size() == most_values) continue;
    if (!variable.sort.is_array()) {
      values.push_back({variable.name, moment.bits(id), ir::typed_text(system, id, moment)});
    } else if (variable.cursor != ir::no_id) {
      const ir::Word index = moment.word(variable.cursor);
      values.push_back({variable.name + "[" + std::to_string(index) + "]",
                        ir::to_bits(moment.element(id, index), variable.sort.width)});
    }
  }
  return values;
}

std::string explain(const ir::System& system, ir::CheckId check, const Finding& finding,
                    const std::function<std::string(ir::Position)>& place) {
  std::string cause;
  if (!system.origin->explainer || finding.is_accelerated) return cause;
  repeat(system, check, finding, {}, [&](const ir::Site& site, const Moment& moment) {
    const auto changes = [&](ir::VariableId array, ir::Word index) {
      return history(system, check, finding, array, index);
    };
    cause = system.origin->explainer->cause({system, moment.location(), site, moment, changes, place});
  });
  return cause;
}

}  // namespace brainscan::checkers
