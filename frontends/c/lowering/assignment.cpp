#include "frontends/c/lowering/assignment.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace brainscan::frontends::c {
namespace {

using ir::LocationId;
using ir::VariableId;

class DefiniteAssignment {
 public:
  DefiniteAssignment(ir::System& system, const Body& body)
      : system_(system),
        body_(body),
        unassigned_at_(body.end - body.begin, ir::no_id),
        surely_read_at_(body.end - body.begin, ir::no_id),
        flags_(body.reads.size(), ir::no_id) {}

  void check() {
    std::vector<std::size_t> reads(body_.reads.size());
    std::iota(reads.begin(), reads.end(), 0);
    const auto variable_of = [&](std::size_t read) { return body_.reads[read].variable; };
    std::ranges::stable_sort(reads, {}, variable_of);
    std::map<VariableId, std::vector<LocationId>> declarations_of;
    for (const auto& [variable, declaration] : body_.declarations) declarations_of[variable].push_back(declaration);
    for (const auto& [variable, declarations] : declarations_of) {
      const auto first = std::ranges::lower_bound(reads, variable, {}, variable_of);
      const auto last = std::ranges::upper_bound(reads, variable, {}, variable_of);
      if (first != last) analyse(variable, declarations, {first, last});
    }
    // Backwards, so that each read still knows its place among the sites.
    for (std::size_t read = flags_.size(); read-- > 0;) {
      if (flags_[read] != ir::no_id) add_site(body_.reads[read], flags_[read]);
    }
  }

 private:
  void analyse(VariableId variable, std::span<const LocationId> declarations, std::span<const std::size_t> reads) {
    for (const std::size_t index : reads) {
      const LocalRead& read = body_.reads[index];
      if (read.condition == ir::Terms::yes) surely_read_at_[read.location - body_.begin] = variable;
    }
    const std::vector<ir::Edge*> first_assignments = follow_unassigned(variable, declarations);
    VariableId flag = ir::no_id;
    for (const std::size_t index : reads) {
      const LocalRead& read = body_.reads[index];
      VariableId& unassigned = unassigned_at_[read.location - body_.begin];
      if (unassigned != variable) continue;
      if (flag == ir::no_id) flag = add_flag(variable, declarations, first_assignments);
      flags_[index] = flag;
      if (read.condition == ir::Terms::yes) unassigned = ir::no_id;
    }
  }

  /// Marks where the variable may be unassigned, and gives the edges that end that. So does a read: it fails otherwise.
  std::vector<ir::Edge*> follow_unassigned(VariableId variable, std::span<const LocationId> declarations) {
    std::vector<ir::Edge*> first_assignments;
    pending_.assign(declarations.begin(), declarations.end());
    for (const LocationId declaration : declarations) unassigned_at_[declaration - body_.begin] = variable;
    while (!pending_.empty()) {
      const LocationId location = pending_.back();
      pending_.pop_back();
      if (surely_read_at_[location - body_.begin] == variable) continue;
      for (ir::Edge& edge : system_.locations[location].edges) {
        const LocationId next = local_successor(edge, body_);
        if (assigned_value(edge, variable)) {
          first_assignments.push_back(&edge);
        } else if (next != ir::no_id && std::exchange(unassigned_at_[next - body_.begin], variable) != variable) {
          pending_.push_back(next);
        }
      }
    }
    return first_assignments;
  }

  VariableId add_flag(VariableId variable, std::span<const LocationId> declarations,
                      const std::vector<ir::Edge*>& first_assignments) {
    const VariableId flag = system_.add_variable({.name = system_.variables[variable].name + "_is_assigned",
                                                  .sort = {1},
                                                  .initial = ir::Terms::no,
                                                  .procedure = system_.variables[variable].procedure,
                                                  .is_hidden = true});
    for (const LocationId declaration : declarations)
      system_.locations[declaration].edges.front().assignments.push_back({flag, ir::Terms::no});
    for (ir::Edge* edge : first_assignments) edge->assignments.push_back({flag, ir::Terms::yes});
    return flag;
  }

  void add_site(const LocalRead& read, VariableId flag) {
    const ir::CheckId check = system_.add_check({.kind = ir::kinds::uninitialized_variable,
                                                 .position = read.position,
                                                 .name = system_.variables[read.variable].name});
    const ir::Term failure = system_.terms.bit_and(read.condition, system_.terms.bit_not(system_.term(flag)));
    std::vector<ir::Site>& sites = system_.locations[read.location].sites;
    sites.insert(sites.begin() + static_cast<std::ptrdiff_t>(read.earlier_sites), {check, failure});
  }

  ir::System& system_;
  const Body& body_;
  // For each location, the last variable of which it was found true. That saves clearing them for the next.
  std::vector<VariableId> unassigned_at_;
  std::vector<VariableId> surely_read_at_;
  std::vector<VariableId> flags_;  ///< For each doubtful read.
  std::vector<LocationId> pending_;
};

}  // namespace

void check_definite_assignment(ir::System& system, const Body& body) {
  if (!body.reads.empty()) DefiniteAssignment(system, body).check();
}

}  // namespace brainscan::frontends::c
