#include "checkers/proofs/certificate/annotation.hpp"

#include <algorithm>

#include "checkers/proofs/certificate/vocabulary.hpp"

namespace brainscan::checkers {
namespace {

using ir::Op;
using ir::Term;
using ir::Terms;

void add_once(std::vector<Term>& facts, Term fact) {
  if (fact != Terms::yes && std::ranges::count(facts, fact) == 0) facts.push_back(fact);
}

/// Puts terms over a relation's states, at one of its cut points, into the program's variables.
class CutPointReader {
 public:
  CutPointReader(const ir::System& system, const TransitionRelation& relation, std::size_t cut_point, Terms& to)
      : vocabulary_(system), relation_(relation), cut_point_(cut_point), to_(to) {
    for (const TransitionRelation::State& state : relation.states) {
      if (state.cut_point != cut_point || (is_program() && &state == &relation.states.front())) continue;
      const Term value = state.offset == 0 ? value_of(state.slot) : to.add(value_of(state.slot), -state.offset);
      values_[relation.terms[state.term].value] = value;
      const ir::Sort sort = to.sort(value);
      // The relation's terms were simplified under this bound.
      if (sort.is_word())
        add_once(facts_, to.ule(value, to.constant(relation.terms.bounds(state.term).greatest(), sort.width)));
    }
    if (!is_program()) return;
    const Term counter = relation.states.front().term;
    values_[relation.terms[counter].value] = to.constant(cut_point, relation.terms.width(counter));
    add_constants(relation.values[cut_point]);
  }

  /// A state of another cut point becomes a leaf outside the vocabulary.
  Term read(const Terms& from, Term term) {
    return ir::Substitution{from, to_, [&](Term leaf) {
                              const auto found = values_.find(from[leaf].value);
                              if (found != values_.end()) return found->second;
                              return to_.variable(ir::Word{ir::no_id} + to_.size(), from.sort(leaf));
                            }}(term);
  }

  [[nodiscard]] bool is_in_vocabulary(Term term) const {
    return std::ranges::all_of(ir::leaves(to_, {&term, 1}),
                               [&](Term leaf) { return to_[leaf].value < vocabulary_.size(); });
  }

  void add_invariant(const Terms& from, Term invariant) {
    for (const Term fact : conjuncts(to_, read(from, invariant))) {
      if (is_in_vocabulary(fact)) add_once(facts_, fact);
    }
  }

  [[nodiscard]] const std::vector<Term>& facts() const { return facts_; }

 private:
  [[nodiscard]] bool is_program() const { return !relation_.cut_points.empty(); }

  Term value_of(const Slot& slot) {
    const Term whole = vocabulary_.leaf(to_, slot.is_at_entry ? vocabulary_.at_entry(slot.variable) : slot.variable);
    return slot.cell ? to_.read(whole, to_.constant(*slot.cell, to_.sort(whole).index_width)) : whole;
  }

  /// What the relation takes to be constant here. Most of it will be found again, but not what rests on its sets.
  void add_constants(const Valuation& values) {
    if (relation_.cut_points[cut_point_].is_return) return;
    for (std::size_t id = 0; id <= vocabulary_.input_has_ended(); ++id) {
      const Content& content = values[id];
      for (const auto& [index, element] : content.cells) {
        if (relation_.terms.is_constant(element))
          add_once(facts_, to_.eq(value_of({id, index}), read(relation_.terms, element)));
      }
      if (!content.whole || !ir::leaves(relation_.terms, {&content.whole, 1}).empty()) continue;
      Term whole = read(relation_.terms, content.whole);
      for (const auto& [index, element] : content.cells)
        whole = to_.write(whole, to_.constant(index, to_.sort(whole).index_width), value_of({id, index}));
      add_once(facts_, to_.eq(value_of({id}), whole));
    }
  }

  Vocabulary vocabulary_;
  const TransitionRelation& relation_;
  std::size_t cut_point_;
  Terms& to_;
  std::map<ir::Word, Term> values_;  ///< By the numbers of the states.
  std::vector<Term> facts_;
};

void add_relation(Annotation& annotation, const ir::System& system, const Proof& proof) {
  const TransitionRelation& relation = *proof.relation;
  const bool is_program = !relation.cut_points.empty();
  Annotation::Ranking ranking;
  for (std::size_t at = is_program ? 1 : 0; at < std::max<std::size_t>(relation.cut_points.size(), 1); ++at) {
    const Point point = is_program ? relation.cut_points[at] : Point{.location = system.entry};
    CutPointReader reader(system, relation, at, annotation.terms);
    reader.add_invariant(relation.terms, relation.invariant);
    for (const auto& invariant : proof.invariants) reader.add_invariant(invariant->terms, invariant->holds);
    std::vector<Term>& facts = annotation.facts[point];
    for (const Term fact : reader.facts()) add_once(facts, fact);

    if (!proof.ranks || !proof.ranks->of_cut_point.contains(at)) continue;
    std::vector<Term> tuple;
    if (proof.ranks->starts_with_unread_bytes)
      tuple.push_back(Vocabulary(system).leaf(annotation.terms, Vocabulary(system).unread_bytes()));
    for (const Term word : proof.ranks->of_cut_point.at(at)) tuple.push_back(reader.read(proof.ranks->terms, word));
    if (!std::ranges::all_of(tuple, [&](Term word) { return reader.is_in_vocabulary(word); })) continue;
    ranking.tuples[point] = std::move(tuple);
    if (std::ranges::count(proof.ranks->heads, at) != 0) ranking.heads.insert(point);
  }
  if (!ranking.heads.empty()) annotation.rankings.push_back(std::move(ranking));
}

}  // namespace

void Annotation::add(const ir::System& system, const Proof& proof) {
  if (proof.relation) add_relation(*this, system, proof);
  if (!proof.annotation) return;
  ir::Substitution copy = copier(system, proof.annotation->terms, terms);
  const auto add_all = [&](const auto& from, auto& to) {
    for (const auto& [place, some] : from) {
      std::vector<Term>& known = to[place];
      for (const Term fact : some) add_once(known, copy(fact));
    }
  };
  add_all(proof.annotation->facts, facts);
  add_all(proof.annotation->stated, stated);
  for (Ranking ranking : proof.annotation->rankings) {
    for (auto& [point, tuple] : ranking.tuples) std::ranges::transform(tuple, tuple.begin(), std::ref(copy));
    rankings.push_back(std::move(ranking));
  }
}

void Annotation::add(const ir::System& system, std::span<const std::shared_ptr<const InductiveInvariant>> found) {
  if (found.empty()) return;
  Proof proof{.relation = found.back()->relation};
  std::ranges::copy_if(found, back_inserter(proof.invariants),
                       [&](const auto& one) { return one->relation == proof.relation; });
  add(system, proof);
}

std::vector<Term> conjuncts(Terms& terms, Term condition) {
  std::vector<Term> parts;
  std::set<Term> seen{Terms::yes};
  for (std::vector pending{condition}; !pending.empty();) {
    const Term term = pending.back();
    pending.pop_back();
    if (!seen.insert(term).second) continue;
    const ir::Node node = terms[term];
    if (node.op == Op::bit_and) {
      pending.insert(pending.end(), {node.args[1], node.args[0]});
    } else if (node.op == Op::bit_not && terms[node.args[0]].op == Op::bit_or) {
      const ir::Node either = terms[node.args[0]];
      pending.insert(pending.end(), {terms.bit_not(either.args[1]), terms.bit_not(either.args[0])});
    } else {
      parts.push_back(term);
    }
  }
  return parts;
}

ir::Substitution copier(const ir::System& system, const Terms& from, Terms& to) {
  return {from, to, [&](Term leaf) { return Vocabulary(system).leaf(to, from[leaf].value); }};
}

}  // namespace brainscan::checkers
