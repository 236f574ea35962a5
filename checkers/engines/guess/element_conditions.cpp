#include "checkers/engines/guess/element_conditions.hpp"

#include <algorithm>
#include <set>

#include "ir/stores.hpp"
#include "ir/walk.hpp"

namespace brainscan::checkers {
namespace {

using ir::Op;
using ir::Term;

class ConditionFinder {
 public:
  ConditionFinder(const ir::System& system, ir::Terms& terms) : system_(system), terms_(terms) {}

  ElementConditions find() {
    std::vector<Term> roots;
    for (const ir::Location& location : system_.locations) {
      std::ranges::copy(ir::terms_of(location), std::back_inserter(roots));
      for (const ir::Edge& edge : location.edges) {
        for (const auto& [variable, value] : edge.assignments) {
          const ir::Variable& moved = system_.variables[variable];
          if (moved.sort.is_word() && !moved.is_hidden && moved.notation != ir::Notation::address &&
              terms_.displaced(value).base == moved.term)
            moving_.insert(moved.term);
          if (moved.sort.is_word() && moved.is_hidden) held_[moved.term].push_back(value);
        }
      }
    }
    const std::vector<Term> all = ir::cone(terms_, roots);
    for (const Term term : all) look_at(term);
    for (const Term term : all) add_limit(terms_[term]);
    for (const Term counter : counters_) {
      const ir::Width width = terms_.width(counter);
      starts_.insert({terms_.constant(0, width), terms_.constant(1, width), counter, terms_.add(counter, 1)});
      ends_.insert({counter, terms_.add(counter, 1)});
    }
    return {{properties_.begin(), properties_.end()}, {starts_.begin(), starts_.end()}, {ends_.begin(), ends_.end()}};
  }

 private:
  /// Operands come first.
  void look_at(Term term) {
    const ir::Node node = terms_[term];
    const auto [a, b, c] = node.args;
    std::set<Term> pointing;
    if (node.op == Op::read || node.op == Op::write) {
      const auto is_moving = [&](Term leaf) { return moving_.contains(leaf); };
      for (const Term leaf : ir::leaves(terms_, {&b, 1})) {
        if (is_moving(leaf)) pointing.insert(leaf);
        // An address may wait in a temporary, as that of `scanf("%d", &a[i])` does while the number is read.
        if (const auto values = held_.extract(leaf))
          std::ranges::copy_if(ir::leaves(terms_, values.mapped()), std::inserter(counters_, counters_.end()),
                               is_moving);
      }
    }
    if (node.op == Op::write) return add(terms_.eq(terms_.read(ir::StoreChain{terms_, a}.base, b), c), pointing);
    for (const Term operand : node.operands()) {
      if (const auto found = pointing_.find(operand); found != pointing_.end())
        pointing.insert(found->second.begin(), found->second.end());
    }
    if (pointing.empty()) return;
    if (node.op == Op::read && node.sort.width == 1) add(term, pointing);
    if (!ir::is_comparison(node.op)) {
      pointing_[term] = std::move(pointing);
      return;
    }
    for (const Term test : {term, node.op == Op::eq ? term : terms_.binary(node.op, b, a)}) {
      add(test, pointing);
      add(terms_.bit_not(test), pointing);
    }
  }

  void add(Term property, const std::set<Term>& counters) {
    counters_.insert(counters.begin(), counters.end());
    for (const Term counter : counters)
      properties_.insert({static_cast<ir::VariableId>(terms_[counter].value), property});
  }

  /// What a counter is compared with.
  void add_limit(ir::Node node) {
    if (node.op != Op::ult && node.op != Op::slt) return;
    const auto [a, b, none] = node.args;
    if (counters_.contains(a) && !pointing_.contains(b)) ends_.insert(b);
    if (counters_.contains(b) && !pointing_.contains(a)) ends_.insert(terms_.add(a, 1));
  }

  const ir::System& system_;
  ir::Terms& terms_;
  std::set<Term> moving_;
  std::set<Term> counters_;
  std::map<Term, std::vector<Term>> held_;   ///< The values of each temporary that has not been met in an index yet.
  std::map<Term, std::set<Term>> pointing_;  ///< For a term with reads in it, the counters in their indexes.
  std::set<ElementConditions::Property> properties_;
  std::set<Term> starts_;
  std::set<Term> ends_;
};

}  // namespace

ElementConditions element_conditions(const ir::System& system, ir::Terms& terms) {
  return ConditionFinder(system, terms).find();
}

}  // namespace brainscan::checkers
