#include "domains/intervals/order.hpp"

#include "domains/intervals/arithmetic.hpp"
#include "domains/intervals/linear.hpp"

namespace brainscan::domains {
namespace {

using ir::Op;
using ir::Term;

/// In ascending strength.
enum class Below : std::uint8_t { unknown, or_equal, strictly };

struct Link {
  Term low;
  Term high;
  Below how;
};
using Links = boost::container::small_vector<Link, 32>;

Term without_extension(const ir::Terms& terms, Term term) {
  return terms[term].op == Op::zext ? terms[term].args[0] : term;
}

Links links_among(const ir::Terms& terms, const Facts& facts) {
  Links links;
  for (const auto& [term, set] : facts) {
    const ir::Node& node = terms[term];
    if (!set->only_word() || !node.args[1]) continue;
    const Term a = without_extension(terms, node.args[0]);
    const Term b = without_extension(terms, node.args[1]);
    const bool holds = set->least() != 0;
    if (node.op == Op::ult) links.push_back(holds ? Link{a, b, Below::strictly} : Link{b, a, Below::or_equal});
    if ((node.op == Op::eq && holds) || (node.op == Op::sub && !holds)) {
      links.push_back({a, b, Below::or_equal});
      links.push_back({b, a, Below::or_equal});
    }
  }
  return links;
}

Below follow(const Links& links, Term from, Term to, std::uint64_t& work) {
  boost::container::small_flat_map<Term, Below, 16> reached;
  reached[from] = Below::or_equal;
  boost::container::small_vector<Term, 16> stack{from};
  while (!stack.empty()) {
    const Term low = stack.back();
    stack.pop_back();
    work += links.size() / 32;
    for (const Link& link : links) {
      if (link.low != low) continue;
      const Below how = std::max(Below{reached[low]}, link.how);
      if (reached[link.high] >= how) continue;
      reached[link.high] = how;
      stack.push_back(link.high);
    }
  }
  return reached[to];
}

IntervalSet set_of(Valuation& valuation, const Linear& linear) {
  IntervalSet sum = IntervalSet::exactly(linear.constant(), linear.width());
  for (const auto& [term, factor] : linear.parts()) {
    sum = apply(Op::add, sum, apply(Op::mul, valuation.set_of(term), IntervalSet::exactly(factor, linear.width())));
  }
  valuation.arena().work += 2 * linear.parts().size();
  return sum;
}

Orderings orderings_by_difference(Valuation& valuation, Term a, Term b) {
  const ir::Terms& terms = valuation.arena().terms;
  const Linear low(terms, a);
  Linear difference(terms, b);
  const std::size_t separate_parts = low.parts().size() + difference.parts().size();
  difference.add(low, ~ir::Word{0});
  if (difference.parts().size() == separate_parts) return {};
  const IntervalSet rise = set_of(valuation, difference);
  const IntervalSet fall = apply(Op::sub, IntervalSet::exactly(0, rise.width()), rise);
  const auto never_wraps = [&](Term start, const IntervalSet& step) {
    const IntervalSet starts = valuation.set_of(start);
    return !starts.is_empty() && !step.is_empty() && step.greatest() <= ir::all_ones(step.width()) - starts.greatest();
  };
  return {.less = !never_wraps(b, fall), .equal = rise.contains(0), .greater = !never_wraps(a, rise)};
}

}  // namespace

Orderings possible_orderings(Valuation& valuation, Term a, Term b) {
  Orderings possible = orderings_by_difference(valuation, a, b);
  Arena& arena = valuation.arena();
  const Links links = links_among(arena.terms, valuation.facts());
  arena.work += 2 + valuation.facts().size() / 8;
  a = without_extension(arena.terms, a);
  b = without_extension(arena.terms, b);
  const Below up = follow(links, a, b, arena.work);
  const Below down = follow(links, b, a, arena.work);
  possible.less = possible.less && down == Below::unknown;
  possible.greater = possible.greater && up == Below::unknown;
  possible.equal = possible.equal && up != Below::strictly && down != Below::strictly;
  return possible;
}

}  // namespace brainscan::domains
