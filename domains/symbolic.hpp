#pragma once

#include "domains/domain.hpp"
#include "domains/possible_words.hpp"

namespace brainscan::domains {

/// The exact domain: a shadow is the term that the value equals.
///
/// A memory keeps its elements on pages for as long as it can. Only when it starts out free, or a store may go to many
/// places, does it get a `base` array term, which then holds every element that is `unresolved`.
class Symbolic {
 public:
  /// Without `uses_concreteness`, constants stay shadows too. `terms` must outlive the domain.
  explicit Symbolic(ir::Terms& terms, bool uses_concreteness = true)
      : terms_(terms), possible_words_(terms), uses_concreteness_(uses_concreteness) {}

  [[nodiscard]] ir::Terms& terms() { return terms_; }
  ir::Term term_of(Value value, ir::Width width) {
    return value.shadow ? value.shadow : terms_.constant(value.word, width);
  }
  [[nodiscard]] Value value_of(ir::Term term) const {
    const auto word = uses_concreteness_ ? terms_.word(term) : std::nullopt;
    return word ? Value{*word} : Value{0, term};
  }
  ir::Term term_of(const Memory& memory);
  [[nodiscard]] Memory memory_of(ir::Term array) const;
  /// Empty if there are too many.
  std::vector<ir::Word> possible_words(ir::Term term) { return possible_words_(term); }

  Value apply(const ir::Operation& operation, Value a, Value b, Value c);
  Value constant(const ir::Terms& source, ir::Term constant) { return {0, terms_.constant(source.bits(constant))}; }
  Value choose(ir::Term condition, Value then, Value otherwise, ir::Width width);
  Value add_steps(Value a, Value b);

  Value load(const Memory& memory, Value index);
  void store(Memory& memory, Value index, Value element);
  Memory fill(ir::Sort sort, Value element);
  Memory choose(Value condition, const Memory& then, const Memory& otherwise);
  Value equal(const Memory& a, const Memory& b);

 private:
  using Element = std::pair<ir::Word, Value>;

  Value element_at(const Memory& memory, ir::Word index);
  /// What the memory holds where its pages say nothing else, at one index and as an array.
  ir::Term below_pages(const Memory& memory, ir::Term index);
  ir::Term below_pages(const Memory& memory);
  /// The elements on pages that differ from the background and that `index` may select.
  [[nodiscard]] std::vector<Element> elements_within(const Memory& memory, ir::Term index) const;
  ir::Term select(ir::Term index, const std::vector<Element>& elements, ir::Term otherwise);
  ir::Term read_through_writes(ir::Term array, ir::Term index);
  void move_background_to_base(Memory& memory);

  ir::Terms& terms_;
  PossibleWords possible_words_;
  bool uses_concreteness_;
};

static_assert(ShadowDomain<Symbolic>);

}  // namespace brainscan::domains
