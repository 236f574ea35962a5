#include "checkers/engines/intervals/executor.hpp"

#include "checkers/engines/intervals/observations.hpp"
#include "checkers/engines/intervals/slots.hpp"
#include "checkers/engines/intervals/tape.hpp"
#include "domains/intervals/arrays.hpp"
#include "ir/walk.hpp"

namespace brainscan::checkers::intervals {
namespace {

using domains::Facts;
using domains::IntervalSet;
using domains::Value;
using ir::Word;

constexpr std::uint64_t edges_in_a_unit_of_work = 8;
/// Each check copies the facts, so a long line of checks pauses to drop those that are stale.
constexpr std::size_t most_new_facts = 256;
constexpr std::string_view unknown_target = "the sets do not show where a computed jump goes";

}  // namespace

Executor::Executor(Context& context, Alarms* alarms)
    : context_(context), alarms_(alarms), domain_(context.arena), stepper_(context.subject.system, domain_) {}

Path Executor::initial_path() {
  Path path;
  const auto any_array = [&](ir::VariableId id) {
    return domains::any_array(context_.arena, context_.subject.system.variables[id].sort);
  };
  path.machine = stepper_.initial_state([&](ir::VariableId id) { return free_value(path, id); }, any_array);
  context_.trail.note_location(path.trail, path.location());
  return path;
}

Value Executor::free_value(Path& path, ir::VariableId variable) {
  const ir::Width width = context_.subject.width(variable);
  const Value value = context_.arena.any(width);
  if (width <= ir::word_width) context_.trail.note_free_value(path.trail, variable, value.shadow);
  return value;
}

std::vector<Path> Executor::advance(Path path, Pauses pauses) {
  start(path, pauses);
  std::uint64_t given = stepper_.fuel;
  const std::size_t most_facts = valuation_.facts().size() + most_new_facts;
  Stop stop = stepper_.run();
  for (; goes_on(stop, path); stop = stepper_.run()) {
    ++context_.arena.work;
    if (valuation_.facts().size() > most_facts) given -= std::exchange(stepper_.fuel, 1) - 1;
  }
  const bool has_many_facts = valuation_.facts().size() > most_facts;
  const std::uint64_t used = given - stepper_.fuel;
  context_.arena.work += 4 + used / edges_in_a_unit_of_work;
  path.fuel -= std::min(path.fuel, used + 1);
  if (stop != Stop::arrived && std::exchange(stepper_.strayed, false)) note_stray(path, true);
  if (stop == Stop::fork) {
    fork(std::move(path));
  } else if (stop != Stop::site) {
    finish_edge(std::move(path), stop);
  }
  for (Path& arrival : arrivals_) {
    if (has_many_facts) forget_stale_facts(context_, arrival);
  }
  return std::exchange(arrivals_, {});
}

void Executor::start(Path& path, Pauses pauses) {
  domain_.elided = {};
  if (path.left_gap) {
    domain_.elided = context_.arena.some(elided_cells(context_.subject, path)).shadow;
    Value& cursor = path.machine.values[context_.subject.cursor];
    cursor = {0, context_.arena.terms.add(domain_.elided, cursor.word)};
  }
  stepper_.load(path.machine);
  if (path.has_lost_calls) calls_at_start_ = path.machine.calls;
  // A second owner would make the stepper copy each page that it writes.
  path.machine = {};
  valuation_.exchange(std::move(path.facts));
  // Gaps are only known to be out of reach for one edge.
  stepper_.fuel = path.left_gap || path.right_gap ? 1 : path.fuel;
  stepper_.pause_at = pauses.locations;
  stepper_.pause_at_calls = pauses.calls || (path.has_lost_calls && context_.subject.program.trusts_returns);
}

/// Deals with the stops that leave one path, in the middle of its run.
bool Executor::goes_on(Stop stop, const Path& path) {
  if (stop == Stop::site) return pass_site(path);
  if (stop != Stop::effect) return false;
  const ir::Effect::Kind kind = stepper_.edge().effect.kind;
  return kind != ir::Effect::Kind::read_byte && kind != ir::Effect::Kind::havoc;
}

bool Executor::pass_site(const Path& path) {
  // One stretch may hold a hundred thousand sites. A search that has been stopped proves nothing, so the path can go.
  if (context_.board.should_stop()) return false;
  const ir::Site& site = stepper_.site();
  const Value failure = stepper_.operand(0);
  if (valuation_.set_of(failure, 1).only_word() == 0) return true;
  if (!site.is_assumption() && alarms_ != nullptr && alarms_->wants(site.check, path)) {
    domains::Valuation failing(context_.arena, valuation_.facts());
    if (failing.assume(failure, true)) {
      const ir::Step steps = stepper_.steps() + domain_.add_steps(stepper_.more_steps(), stepper_.operand(1)).word;
      alarms_->raise({site.check, path, stepper_.location(), stepper_.steps(), std::min(steps, ir::most_steps),
                      [&] { return sets_behind(site.failure); }},
                     failing.facts());
    }
  }
  const bool ends_run = site.is_assumption() || context_.subject.system.checks[site.check].ends_run;
  return !ends_run || valuation_.assume(failure, false);
}

/// The variables that a site's condition speaks of.
std::vector<NamedSet> Executor::sets_behind(ir::Term failure) {
  const ir::System& system = context_.subject.system;
  std::vector<NamedSet> sets;
  for (const ir::Term leaf : ir::leaves(system.terms, {&failure, 1})) {
    const auto id = static_cast<ir::VariableId>(system.terms[leaf].value);
    const ir::Variable& variable = system.variables[id];
    if (!variable.sort.is_word() || variable.is_hidden) continue;
    sets.push_back(
        {variable.name, id, std::nullopt, to_value_set(valuation_.set_of(stepper_.get(id), variable.sort.width))});
  }
  return sets;
}

void Executor::fork(Path path) {
  struct Branch {
    std::size_t edge;
    Facts facts;
    bool has_pinned;
  };
  boost::container::small_vector<Branch, 2> branches;
  const bool had_pinned = valuation_.has_pinned;
  const Facts before = valuation_.facts();
  for (std::size_t edge = 0; edge < context_.subject.system.locations[stepper_.location()].edges.size(); ++edge) {
    if (stepper_.operand(edge) == Value{}) continue;
    const bool is_feasible = valuation_.assume(stepper_.operand(edge), true);
    const bool has_pinned = had_pinned || valuation_.has_pinned;
    Facts facts = valuation_.exchange(before);
    if (is_feasible) branches.push_back({edge, std::move(facts), has_pinned});
    context_.arena.work += 2 + before.size() / 8;
  }
  std::stable_partition(branches.begin(), branches.end(), [](const Branch& branch) { return !branch.has_pinned; });
  path.has_forked = path.has_forked || branches.size() > 1;
  const State state = branches.size() > 1 ? stepper_.save() : State{};
  for (Branch& branch : branches) {
    if (&branch != &branches.front()) stepper_.load(state);
    valuation_.exchange(std::move(branch.facts));
    valuation_.has_pinned = branch.has_pinned;
    stepper_.fuel = 1;
    stepper_.take(branch.edge);
    finish_edge(path, stepper_.run());
  }
}

void Executor::finish_edge(Path path, Stop stop) {
  stepper_.fuel = 1;
  if (stop == Stop::effect) {
    const ir::Effect& effect = stepper_.edge().effect;
    if (effect.kind == ir::Effect::Kind::read_byte) return read(std::move(path), effect.results);
    if (effect.kind == ir::Effect::Kind::havoc) havoc(path, effect.results);
    stop = stepper_.run();
  }
  if (stop == Stop::jump) jump(path);
  if (stop == Stop::arrived) arrive(std::move(path), true);
}

void Executor::read(Path path, std::span<const ir::VariableId> results) {
  const Trail::Place before = path.trail;
  const bool can_end = results.size() > 1;
  const bool delivers = !path.has_input_ended;
  const Value byte = delivers ? context_.arena.any(context_.subject.width(results[0])) : Value{};
  if (delivers) context_.trail.note_input(path.trail, byte.shadow);
  path.has_read = path.has_read || delivers;
  stepper_.set(results[0], byte);
  if (can_end) stepper_.set(results[1], {delivers ? 1U : 0U});
  const std::size_t first = arrivals_.size();
  finish_edge(std::move(path), stepper_.run());
  if (!can_end || !delivers) return;
  // Nothing on the edge has seen the results, so the runs whose input ends here differ in those alone.
  for (std::size_t i = first, end = arrivals_.size(); i < end; ++i) {
    Path ended = arrivals_[i];
    for (const ir::VariableId result : results) ended.machine.values[result] = {};
    ended.has_input_ended = true;
    ended.trail = before;
    context_.trail.note_location(ended.trail, ended.location());
    arrivals_.push_back(std::exchange(arrivals_[i], std::move(ended)));
  }
}

void Executor::havoc(Path& path, std::span<const ir::VariableId> results) {
  context_.trail.note_havoc(path.trail);
  path.has_read = true;
  for (const ir::VariableId id : results) {
    const ir::Sort sort = context_.subject.system.variables[id].sort;
    if (sort.is_array()) {
      stepper_.set_array(id, domains::any_array(context_.arena, sort));
    } else {
      stepper_.set(id, free_value(path, id));
    }
  }
}

void Executor::jump(Path path) {
  const ir::System& system = context_.subject.system;
  const ir::Term target = stepper_.operand(0).shadow;
  const IntervalSet targets = valuation_.tight_set_of({0, target}, context_.arena.terms.width(target));
  if (targets.is_empty()) return;
  path.has_forked = path.has_forked || !targets.only_word();
  const State state = stepper_.save();
  const Facts before = valuation_.facts();
  const auto end = system.addresses.upper_bound(targets.greatest());
  for (auto entry = system.addresses.lower_bound(targets.least()); entry != end && !context_.has_given_up(); ++entry) {
    if (!targets.contains(entry->first)) continue;
    valuation_.exchange(before);
    if (!valuation_.assume(target, IntervalSet::exactly(entry->first, targets.width()))) continue;
    stepper_.load(state);
    if (stepper_.jump(entry->first)) arrive(path, false);
  }
}

/// A computed jump has gone elsewhere than to where the innermost call resumes.
void Executor::note_stray(Path& path, bool is_target_certain) {
  const bool was_lost = std::exchange(path.has_lost_calls, true);
  if (!context_.subject.program.trusts_returns) return;
  if (!was_lost && is_target_certain && path.loss == Loss::none) throw UnexpectedJump{};
  // Liveness only takes it that some call resumes at the target. The stepper is still there if it pauses at calls.
  const bool is_at_target = stepper_.pause_at_calls || !is_target_certain;
  if (!is_at_target || context_.subject.resume_points[stepper_.location()] == 0) context_.omission = unknown_target;
}

void Executor::arrive(Path path, bool is_target_certain) {
  path.machine = stepper_.save();
  if (std::exchange(stepper_.strayed, false)) {
    // A return from one of the recursive calls that the call string leaves out does not end the call that it shows.
    if (path.has_lost_calls && stepper_.pause_at_calls) path.machine.calls = calls_at_start_;
    note_stray(path, is_target_certain);
  }
  if (path.left_gap) {
    Value& cursor = path.machine.values[context_.subject.cursor];
    const ir::Displaced moved = context_.arena.terms.displaced(context_.arena.term_of(cursor, ir::word_width));
    if (moved.base != domain_.elided) context_.omission = "a cursor has moved by more than a constant";
    cursor = {moved.offset};
  }
  if (valuation_.has_pinned) concretise(context_, valuation_, path.machine);
  path.facts = valuation_.exchange({});
  const ir::Edge& edge = stepper_.edge();
  path.came_from = stepper_.edge_source();
  path.has_called = edge.transfer == ir::Transfer::call;
  path.has_jumped = edge.transfer == ir::Transfer::return_from_call || edge.computed_target;
  context_.trail.note_location(path.trail, path.location());
  context_.arena.work += 2 + path.machine.values.size() / 16 + path.machine.calls.size() / 32;
  arrivals_.push_back(std::move(path));
}

}  // namespace brainscan::checkers::intervals
