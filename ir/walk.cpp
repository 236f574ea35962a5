#include "ir/walk.hpp"

#include <tsl/robin_set.h>

namespace brainscan::ir {

std::vector<Term> cone(const Terms& terms, std::span<const Term> roots) {
  std::vector<Term> order;
  tsl::robin_set<Term> seen(32);
  for (const Term root : roots) {
    walk(
        terms, root, [&](Term term) { return !term || seen.contains(term); },
        [&](Term term) {
          seen.insert(term);
          order.push_back(term);
        });
  }
  return order;
}

std::vector<Term> leaves(const Terms& terms, std::span<const Term> roots) {
  std::vector<Term> found = cone(terms, roots);
  std::erase_if(found, [&](Term term) { return terms[term].op != Op::variable; });
  return found;
}

void Substitution::clear() {
  // Clearing visits every bucket, so one huge term would slow down all that come after it.
  constexpr std::size_t most_idle_buckets = 1024;
  if (done_.bucket_count() > 8 * done_.size() + most_idle_buckets) done_ = decltype(done_)();
  done_.clear();
}

Term Substitution::operator()(Term root) {
  if (!root) return root;
  const auto result_of = [&](Term term) {
    if (from_ == to_ && from_->is_constant(term)) return term;
    const auto found = done_.find(term);
    return found == done_.end() ? Term{} : found->second;
  };
  boost::container::small_vector<Term, 32> stack{root};
  while (!stack.empty()) {
    const Term term = stack.back();
    if (result_of(term)) {
      stack.pop_back();
      continue;
    }
    const Node node = (*from_)[term];
    std::array<Term, 3> operands;
    Term result;
    Term missing;
    for (std::size_t index = 0; index < node.operands().size() && !missing && !result; ++index) {
      operands[index] = result_of(node.args[index]);
      if (!operands[index]) {
        missing = node.args[index];
      } else if (index == 0 && node.op == Op::ite && to_->is_constant(operands[0])) {
        const Term arm = node.args[operands[0] == Terms::yes ? 1 : 2];
        result = result_of(arm);
        if (!result) missing = arm;
      }
    }
    if (missing) {
      stack.push_back(missing);
    } else {
      done_[term] = result ? result : rebuild(term, operands);
      stack.pop_back();
    }
  }
  return result_of(root);
}

Term Substitution::rebuild(Term term, const std::array<Term, 3>& operands) {
  const Node node = (*from_)[term];
  if (node.op == Op::variable) return leaf_ ? leaf_(term) : term;
  if (from_ == to_ && operands == node.args) return term;
  if (node.op == Op::constant)
    return node.sort.is_word() ? to_->constant(node.value, node.sort.width) : to_->constant(from_->bits(term));
  if (node.op == Op::fill) return to_->fill(operands[0], node.sort.index_width);
  return to_->apply(from_->operation(term), operands[0], operands[1], operands[2]);
}

}  // namespace brainscan::ir
