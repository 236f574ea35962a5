#include "ir/liveness.hpp"

#include <algorithm>
#include <boost/container/small_vector.hpp>

namespace brainscan::ir {

/// The backward fixed point. A read counts only if what it is assigned to is live itself.
class Liveness::Solver {
 public:
  Solver(Liveness& liveness, const System& system)
      : live_(liveness),
        system_(system),
        size_(liveness.row_size_),
        after_jump_(static_cast<LocationId>(system.locations.size())),
        reads_(system.terms.size() * size_),
        register_mask_(size_),
        dependents_(system.locations.size() + 1) {
    for (const VariableId variable : live_.registers_) set(register_mask_.data(), live_.slots_[variable]);
    find_reads();
    find_dependents();
  }

  void solve(const Flow& flow, bool trusts_returns) {
    if (!trusts_returns) std::ranges::copy(register_mask_, row(after_jump_));
    std::vector<LocationId> work = flow.in_order();
    std::vector<bool> is_waiting(system_.locations.size() + 1, true);
    is_waiting[after_jump_] = false;
    std::vector<Word> found(size_);
    while (!work.empty()) {
      const LocationId location = work.back();
      work.pop_back();
      is_waiting[location] = false;
      std::copy_n(row(location), size_, found.begin());
      if (location == after_jump_) {
        for (const LocationId resume : resumes_) include(found.data(), row(resume), register_mask_.data());
      } else {
        add_live_on_arrival(location, found.data());
      }
      if (std::equal(found.begin(), found.end(), row(location))) continue;
      std::ranges::copy(found, row(location));
      for (const LocationId dependent : dependents_[location]) {
        if (is_waiting[dependent]) continue;
        is_waiting[dependent] = true;
        // The row after a jump gathers from every call, so it waits until all else has settled.
        work.insert(dependent == after_jump_ ? work.begin() : work.end(), dependent);
      }
    }
  }

 private:
  static void set(Word* bits, std::uint32_t slot) { bits[slot / word_width] |= Word{1} << (slot % word_width); }
  Word* row(LocationId location) { return &live_.rows_[location * size_]; }

  void include(Word* bits, const Word* more, const Word* mask = nullptr) const {
    for (std::size_t index = 0; index < size_; ++index)
      bits[index] |= more[index] & (mask != nullptr ? mask[index] : ~Word{0});
  }
  void include_reads(Word* bits, Term term) const { include(bits, &reads_[term.id * size_]); }

  void find_reads() {
    for (Term term{1}; term.id < system_.terms.size(); ++term.id) {
      const Node& node = system_.terms[term];
      Word* bits = &reads_[term.id * size_];
      if (node.op == Op::variable && node.value < live_.slots_.size() && live_.slots_[node.value] != no_id) {
        set(bits, live_.slots_[node.value]);
      }
      for (const Term operand : node.operands()) include_reads(bits, operand);
    }
  }

  void find_dependents() {
    for (LocationId from = 0; from < after_jump_; ++from) {
      for (const Edge& edge : system_.locations[from].edges) {
        dependents_[edge.target == no_id ? after_jump_ : edge.target].push_back(from);
        if (edge.resume == no_id) continue;
        dependents_[edge.resume].insert(dependents_[edge.resume].end(), {from, after_jump_});
        resumes_.push_back(edge.resume);
      }
    }
  }

  void add_live_on_arrival(LocationId from, Word* bits) {
    for (const Site& site : system_.locations[from].sites) {
      include_reads(bits, site.failure);
      include_reads(bits, site.delay);
    }
    for (const Edge& edge : system_.locations[from].edges) {
      add_live_through(from, edge, bits);
      for (const Term term : {edge.guard, edge.cost, edge.computed_target}) include_reads(bits, term);
      for (const Term term : edge.effect.operands) include_reads(bits, term);
      for (const Assignment& assignment : edge.assignments) {
        if (live_.is_live_after(assignment.variable, from, edge)) include_reads(bits, assignment.value);
      }
    }
  }

  /// What is live after the edge and not assigned by it.
  void add_live_through(LocationId from, const Edge& edge, Word* bits) {
    passing_.resize(size_);
    for (std::size_t index = 0; index < size_; ++index) passing_[index] = live_.word_after(from, edge, index);
    const auto kill = [&](VariableId variable) {
      const std::uint32_t slot = live_.slots_[variable];
      if (live_.is_tracked(variable, from)) passing_[slot / word_width] &= ~(Word{1} << (slot % word_width));
    };
    for (const Assignment& assignment : edge.assignments) kill(assignment.variable);
    if (edge.effect.kind != Effect::Kind::open_file) std::ranges::for_each(edge.effect.results, kill);
    include(bits, passing_.data());
  }

  Liveness& live_;
  const System& system_;
  std::size_t size_;
  LocationId after_jump_;
  std::vector<Word> reads_;  ///< A row for each term.
  std::vector<Word> register_mask_;
  std::vector<Word> passing_;
  std::vector<boost::container::small_vector<LocationId, 2>> dependents_;
  std::vector<LocationId> resumes_;
};

Liveness::Liveness(const System& system, const Flow& flow, bool trusts_returns)
    : slots_(system.variables.size(), no_id), locals_(system.procedures.size()) {
  for (VariableId id = 0; id < system.variables.size(); ++id) {
    const Variable& variable = system.variables[id];
    owners_.push_back(variable.procedure);
    if (variable.sort.is_array()) continue;
    if (variable.procedure != no_id) {
      locals_[variable.procedure].push_back(id);
    } else if (variable.is_register) {
      slots_[id] = static_cast<std::uint32_t>(registers_.size());
      registers_.push_back(id);
    }
  }
  std::size_t slots = registers_.size();
  for (const std::vector<VariableId>& locals : locals_) {
    auto slot = static_cast<std::uint32_t>(registers_.size());
    for (const VariableId local : locals) slots_[local] = slot++;
    slots = std::max<std::size_t>(slots, slot);
  }
  for (const Location& location : system.locations) procedure_at_.push_back(location.procedure);
  row_size_ = (slots + word_width - 1) / word_width;
  rows_.resize((system.locations.size() + 1) * row_size_);
  if (slots > 0) Solver{*this, system}.solve(flow, trusts_returns);
}

bool Liveness::is_tracked(VariableId variable, LocationId location) const {
  return slots_[variable] != no_id && (owners_[variable] == no_id || owners_[variable] == procedure_at_[location]);
}

Word Liveness::word_after(LocationId from, const Edge& edge, std::size_t index) const {
  const auto word_of = [&](std::size_t row) { return rows_[row * row_size_ + index]; };
  const std::size_t first_slot = index * word_width;
  const Word registers =
      registers_.size() > first_slot ? all_ones(static_cast<Width>(registers_.size() - first_slot)) : 0;
  if (edge.target == no_id)
    return edge.transfer == Transfer::return_from_call ? word_of(procedure_at_.size()) : ~Word{0};
  if (edge.transfer != Transfer::call) return word_of(edge.target);
  const bool is_recursive = procedure_at_[edge.target] == procedure_at_[from];
  const Word of_callee = word_of(edge.target) & (is_recursive ? ~Word{0} : registers);
  return of_callee | (edge.resume == no_id ? 0 : word_of(edge.resume) & ~registers);
}

bool Liveness::is_live(VariableId variable, LocationId location) const {
  if (!is_tracked(variable, location)) return true;
  const std::uint32_t slot = slots_[variable];
  return ((rows_[location * row_size_ + slot / word_width] >> (slot % word_width)) & 1U) != 0;
}

bool Liveness::is_live_after(VariableId variable, LocationId from, const Edge& edge) const {
  if (!is_tracked(variable, from)) return true;
  const std::uint32_t slot = slots_[variable];
  return ((word_after(from, edge, slot / word_width) >> (slot % word_width)) & 1U) != 0;
}

std::vector<VariableId> Liveness::dead_at(LocationId location) const {
  std::vector<VariableId> dead = registers_;
  if (const ProcedureId procedure = procedure_at_[location]; procedure != no_id) {
    dead.insert(dead.end(), locals_[procedure].begin(), locals_[procedure].end());
  }
  std::erase_if(dead, [&](VariableId variable) { return is_live(variable, location); });
  return dead;
}

}  // namespace brainscan::ir
