#include "solvers/arrays.hpp"

#include <algorithm>
#include <bit>

#include "ir/walk.hpp"

namespace brainscan::solvers {
namespace {

using ir::Op;
using ir::Term;
using ir::Terms;

/// A read behind no more writes than this costs less to spell out than one more round of solving.
constexpr std::uint32_t most_writes_spelled_out = 48;

/// New variables are numbered from here, far from the numbers that an arena's owner gives.
constexpr ir::Word first_fresh_number = 0xFA77A75000000000;

/// A key that no other pair has, and whose low bits are mixed enough for a hash table.
std::uint64_t pair_of(Term a, Term b) {
  return std::rotl((std::uint64_t{a.id} << 32U | b.id) * 0x9E3779B97F4A7C15U, 32);
}

}  // namespace

/// Evaluates lowered terms.
class Arrays::Assignment : public ir::Substitution {
 public:
  Assignment(Terms& terms, Solver& solver)
      : Substitution(terms, terms, [&solver](Term variable) { return solver.value(variable); }) {}
};

Term Arrays::lower(Term term) {
  if (lowered_.size() <= term.id) lowered_.resize(term.id + 1);
  ir::walk(
      *terms_, term, [&](Term part) { return static_cast<bool>(lowered(part)); },
      [&](Term part) { lowered_[part.id] = lower_node(part); });
  return lowered(term);
}

Term Arrays::lower_node(Term term) {
  const ir::Node node = (*terms_)[term];
  const auto [a, b, c] = node.args;
  if (node.sort.is_array()) {
    std::uint32_t depth = 0;
    for (const Term operand : node.operands()) {
      if (terms_->sort(operand).is_array()) depth = std::max(depth, depths_.at(operand) + 1);
    }
    depths_[term] = depth;
    return term;
  }
  if (node.op == Op::read) return lower_read(term);
  if (node.op == Op::eq && terms_->sort(a).is_array()) return lower_equality(a, b);
  if (lowered(a) == a && lowered(b) == b && lowered(c) == c) return term;
  return terms_->apply(terms_->operation(term), lowered(a), lowered(b), lowered(c));
}

Term Arrays::lower_read(Term read) {
  const Term array = (*terms_)[read].args[0];
  const Term index = lowered((*terms_)[read].args[1]);
  if (!defers_reads_ || depths_.at(array) <= most_writes_spelled_out) return select(array, index);
  return deferred_.emplace_back(Element{array, index, fresh_like(read)}).value;
}

Term Arrays::lower_equality(Term left, Term right) {
  const ir::Width index_width = terms_->sort(left).index_width;
  Family& family = families_[index_width];
  if (!family.unwritten) family.unwritten = fresh(index_width);
  const auto is_done = [&](Term part) { return !terms_->sort(part).is_array() || is_compared_.contains(part); };
  const auto note = [&](Term array) {
    is_compared_[array] = true;
    const ir::Node node = (*terms_)[array];
    if (node.op == Op::write) add_written_index(family, lowered(node.args[1]));
    if (node.op == Op::variable) select(array, family.unwritten);
  };
  ir::walk(*terms_, left, is_done, note);
  ir::walk(*terms_, right, is_done, note);

  const Term holds = fresh(1);
  const Term somewhere = fresh(index_width);
  const Term in_left = select(left, somewhere);
  const Term in_right = select(right, somewhere);
  axioms_.push_back(terms_->bit_or(holds, terms_->ne(in_left, in_right)));
  family.equalities.push_back({holds, left, right});
  return holds;
}

void Arrays::add_written_index(Family& family, Term index) {
  if (family.is_crowded) return;
  const ir::Width width = terms_->width(index);
  if (family.written.size() < ir::all_ones(width)) {
    family.written.push_back(index);
    axioms_.push_back(terms_->ne(family.unwritten, index));
    return;
  }
  family.is_crowded = true;
  family.written.clear();
  for (ir::Word word = 0; word <= ir::all_ones(width); ++word) family.written.push_back(terms_->constant(word, width));
}

Term Arrays::fresh(ir::Width width, ir::Word greatest) {
  return terms_->variable(first_fresh_number + terms_->size(), {width}, greatest);
}

/// A variable for a value of `term`, or for one of its elements.
Term Arrays::fresh_like(Term term) {
  const ir::Width width = terms_->width(term);
  return width <= ir::word_width ? fresh(width, terms_->bounds(term).greatest()) : fresh(width);
}

Term Arrays::select(Term array, Term index) {
  std::vector<Term> stack{array};
  // Gives no term, and schedules the part, if its element is not known yet.
  const auto element_of = [&](Term part) {
    const auto found = selections_.find(pair_of(part, index));
    if (found != selections_.end()) return found->second;
    stack.push_back(part);
    return Term{};
  };
  Term element;
  while (!stack.empty()) {
    const Term part = stack.back();
    const ir::Node node = (*terms_)[part];
    const auto [a, b, c] = node.args;
    if (const auto found = selections_.find(pair_of(part, index)); found != selections_.end()) {
      element = found->second;
    } else if (node.op == Op::write) {
      stopper_.poll(4);
      const Term is_hit = terms_->eq(index, lowered(b));
      const Term before = is_hit == Terms::yes ? lowered(c) : element_of(a);
      if (!before) continue;
      element = terms_->ite(is_hit, lowered(c), before);
    } else if (node.op == Op::ite) {
      const Term then = element_of(b);
      const Term otherwise = element_of(c);
      if (!then || !otherwise) continue;
      element = terms_->ite(lowered(a), then, otherwise);
    } else if (node.op == Op::fill) {
      element = lowered(a);
    } else {
      element = elements_.emplace_back(Element{part, index, fresh_like(part)}).value;
    }
    selections_[pair_of(part, index)] = element;
    stack.pop_back();
  }
  return element;
}

std::vector<Term> Arrays::indexes_that_matter(ir::Width width) const {
  const Family& family = families_.at(width);
  std::vector<Term> indexes = family.written;
  indexes.push_back(family.unwritten);
  for (const Element& element : elements_) {
    if (terms_->width(element.index) == width) indexes.push_back(element.index);
  }
  std::ranges::sort(indexes);
  indexes.erase(std::unique(indexes.begin(), indexes.end()), indexes.end());
  return indexes;
}

void Arrays::add_implication(Term premise, Term a, Term b) {
  if (premise != Terms::no) axioms_.push_back(terms_->bit_or(terms_->bit_not(premise), terms_->eq(a, b)));
}

void Arrays::add_congruence(const Element& a, const Element& b) {
  add_implication(terms_->eq(a.index, b.index), a.value, b.value);
}

void Arrays::add_agreement(const Equality& equality, Term index) {
  const Term left = select(equality.left, index);
  add_implication(equality.holds, left, select(equality.right, index));
}

void Arrays::add_all_axioms() {
  for (const auto& [width, family] : families_) {
    for (const Term index : indexes_that_matter(width)) {
      for (const Equality& equality : family.equalities) add_agreement(equality, index);
    }
  }
  std::map<Term, std::vector<Element>> by_array;
  for (const Element& element : elements_) {
    for (const Element& earlier : by_array[element.array]) add_congruence(earlier, element);
    by_array[element.array].push_back(element);
  }
}

bool Arrays::accepts(Solver& solver) {
  contents_.clear();
  if (elements_.empty() && deferred_.empty() && families_.empty()) return true;
  Assignment assignment(*terms_, solver);
  check_elements(assignment);
  // The other checks look elements up, which makes sense only where each has one value.
  if (!axioms_.empty()) return false;
  check_equalities(assignment);
  check_deferred_reads(assignment);
  return axioms_.empty();
}

void Arrays::check_elements(Assignment& assignment) {
  tsl::robin_map<std::uint64_t, const Element*> first_at;
  for (const Element& element : elements_) {
    const Term index = assignment(element.index);
    const Term value = assignment(element.value);
    Contents& contents = contents_[element.array];
    const Element* const first = first_at.try_emplace(pair_of(element.array, index), &element).first->second;
    if (contents.elements.try_emplace(index, value).first->second != value) add_congruence(*first, element);
    const auto family = families_.find(terms_->width(index));
    if (family != families_.end() && element.index == family->second.unwritten) contents.rest = value;
  }
}

void Arrays::check_equalities(Assignment& assignment) {
  for (const auto& [width, family] : families_) {
    const std::vector<Term> indexes = indexes_that_matter(width);
    for (const Equality& equality : family.equalities) {
      if (assignment(equality.holds) == Terms::no) continue;
      for (const Term index : indexes) {
        const Term at = assignment(index);
        if (look_up(assignment, equality.left, at) != look_up(assignment, equality.right, at)) {
          add_agreement(equality, index);
        }
      }
    }
  }
}

void Arrays::check_deferred_reads(Assignment& assignment) {
  std::erase_if(deferred_, [&](const Element& read) {
    const Term claimed = assignment(read.value);
    if (look_up(assignment, read.array, assignment(read.index), claimed) == claimed) return false;
    add_implication(Terms::yes, read.value, select(read.array, read.index));
    return true;
  });
}

/// The element at a constant index. One that nothing has settled so far becomes `wish`.
Term Arrays::look_up(Assignment& assignment, Term array, Term index, Term wish) {
  while ((*terms_)[array].op != Op::variable) {
    stopper_.poll();
    const ir::Node node = (*terms_)[array];
    const auto [a, b, c] = node.args;
    if (node.op == Op::fill) return assignment(lowered(a));
    if (node.op == Op::write && assignment(lowered(b)) == index) return assignment(lowered(c));
    array = node.op == Op::write ? a : assignment(lowered(a)) == Terms::yes ? b : c;
  }
  Contents& contents = contents_[array];
  if (const auto found = contents.elements.find(index); found != contents.elements.end()) return found->second;
  if (contents.rest) return contents.rest;
  return contents.elements[index] = wish ? wish : terms_->constant(0, terms_->width(array));
}

Term Arrays::value(Term array) {
  const ir::Sort sort = terms_->sort(array);
  const Contents& contents = contents_[array];
  const Term rest = contents.rest ? contents.rest : terms_->constant(0, sort.width);
  Term result = terms_->fill(rest, sort.index_width);
  for (const auto& [index, element] : contents.elements) {
    if (element != rest) result = terms_->write(result, index, element);
  }
  return result;
}

}  // namespace brainscan::solvers
