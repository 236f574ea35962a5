#pragma once

#include <array>
#include <compare>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "ir/bounds.hpp"
#include "ir/op.hpp"
#include "ir/write_index.hpp"

namespace brainscan::ir {

/// A handle to a node in a `Terms` arena. The default is "no term". A term's id is above those of its operands, so
/// ascending ids are a topological order.
struct Term {
  std::uint32_t id = 0;

  explicit operator bool() const { return id != 0; }
  friend auto operator<=>(Term, Term) = default;
};

/// A bit-vector, or an array from bit-vectors to bit-vectors.
struct Sort {
  Width width = 0;        ///< Of the bit-vector, or of the array's elements.
  Width index_width = 0;  ///< 0 for a bit-vector.

  [[nodiscard]] bool is_array() const { return index_width != 0; }
  /// Whether it is a bit-vector that fits a `Word`.
  [[nodiscard]] bool is_word() const { return !is_array() && width <= word_width; }
  friend bool operator==(Sort, Sort) = default;
};

struct Node {
  Op op = Op::constant;
  Sort sort;
  std::array<Term, 3> args;
  /// A constant of up to 64 bits, the number of a wider one or of a variable, or the lowest bit of a slice.
  Word value = 0;

  [[nodiscard]] std::span<const Term> operands() const {
    return {args.data(), args[2] ? 3U : args[1] ? 2U : args[0] ? 1U : 0U};
  }
  friend bool operator==(const Node&, const Node&) = default;
};

/// A term split into `base + offset`. A constant has no base.
struct Displaced {
  Term base;
  Word offset = 0;
};

/// An arena of terms as a hash-consed DAG: equal constructions give equal handles. Constructors fold constants and
/// simplify, and expect operands of the right sorts. Making a term invalidates references into the arena. One thread
/// may make terms at a time; a copy is independent, and the original's handles are valid in it.
class Terms {
 public:
  Terms();

  [[nodiscard]] const Node& operator[](Term term) const { return nodes_[term.id]; }
  [[nodiscard]] Sort sort(Term term) const { return nodes_[term.id].sort; }
  [[nodiscard]] Width width(Term term) const { return nodes_[term.id].sort.width; }
  /// One more than the highest id.
  [[nodiscard]] std::size_t size() const { return nodes_.size(); }
  /// For a term whose sort `is_word`, or an array with such elements, which all lie within the bounds.
  [[nodiscard]] const Bounds& bounds(Term term) const { return bounds_[term.id]; }
  [[nodiscard]] Operation operation(Term term) const;

  [[nodiscard]] bool is_constant(Term term) const { return nodes_[term.id].op == Op::constant; }
  /// The value of a constant of up to 64 bits.
  [[nodiscard]] std::optional<Word> word(Term term) const {
    const Node& node = nodes_[term.id];
    return node.op == Op::constant && node.sort.width <= word_width ? std::optional{node.value} : std::nullopt;
  }
  /// The value of a constant of any width.
  [[nodiscard]] Bits bits(Term constant) const;
  [[nodiscard]] Displaced displaced(Term term) const;

  /// These two have the same handle in every arena.
  static constexpr Term no{1};
  static constexpr Term yes{2};

  /// `word`, cut or zero-extended to `width`.
  Term constant(Word word, Width width);
  Term constant(const Bits& bits);
  Term ones(Width width);
  /// A leaf. What `number` stands for is up to the arena's owner. `greatest` is a promise that the simplifier relies
  /// on, and is taken from the first call for each leaf.
  Term variable(Word number, Sort sort, Word greatest = ~Word{0});

  /// Any operator for which `is_binary` holds.
  Term binary(Op op, Term a, Term b);
  Term bit_not(Term a);
  Term concat(Term high, Term low);
  Term slice(Term a, Width high_bit, Width low_bit);
  /// These extend to `width`, not by it.
  Term zext(Term a, Width width);
  Term sext(Term a, Width width);
  Term ite(Term condition, Term then, Term otherwise);
  Term read(Term array, Term index);
  Term write(Term array, Term index, Term element);
  Term fill(Term element, Width index_width);
  /// Any operator but `fill`, `constant` and `variable`.
  Term apply(const Operation& operation, Term a, Term b = {}, Term c = {});

  Term bit_and(Term a, Term b) { return binary(Op::bit_and, a, b); }
  Term bit_or(Term a, Term b) { return binary(Op::bit_or, a, b); }
  Term bit_xor(Term a, Term b) { return binary(Op::bit_xor, a, b); }
  Term add(Term a, Term b) { return binary(Op::add, a, b); }
  Term sub(Term a, Term b) { return binary(Op::sub, a, b); }
  Term mul(Term a, Term b) { return binary(Op::mul, a, b); }
  Term eq(Term a, Term b) { return binary(Op::eq, a, b); }
  Term ult(Term a, Term b) { return binary(Op::ult, a, b); }
  Term ne(Term a, Term b) { return bit_not(eq(a, b)); }
  Term ule(Term a, Term b) { return bit_not(ult(b, a)); }
  Term neg(Term a) { return sub(constant(0, width(a)), a); }
  /// With a constant of `a`'s width as the second operand.
  Term binary(Op op, Term a, Word b) { return binary(op, a, constant(b, width(a))); }
  Term add(Term a, Word b) { return binary(Op::add, a, b); }
  Term eq(Term a, Word b) { return binary(Op::eq, a, b); }
  Term ne(Term a, Word b) { return bit_not(eq(a, b)); }
  Term ult(Term a, Word b) { return binary(Op::ult, a, b); }
  /// Cuts or zero-extends.
  Term resize(Term a, Width to) { return to < width(a) ? slice(a, to - 1, 0) : zext(a, to); }
  /// The sum of two 64-bit step counts, saturating at `most_steps`.
  Term add_steps(Term a, Term b);

 private:
  friend class Simplifier;

  /// The one handle for `node`, or the constant that its bounds leave.
  Term intern(const Node& node);
  Term intern(const Node& node, const std::optional<Bounds>& known);
  /// Folds, simplifies or interns.
  Term make(const Node& node);
  [[nodiscard]] Bounds derive_bounds(const Node& node) const;
  [[nodiscard]] Operation operation(const Node& node) const;
  /// Where the node's id is, or else the free place for it.
  std::uint32_t* place_among_followers(const Node& node);
  std::uint32_t& place_in_table(const Node& node);
  void grow_table();

  std::vector<Node> nodes_;
  std::vector<Bounds> bounds_;
  /// The first terms whose latest operand is this one, or 0. That operand has mostly just been made, so it is in the
  /// cache, as a large table's slot never is.
  std::vector<std::array<std::uint32_t, 2>> followers_;
  /// The other terms, by open addressing. A library set would need a hasher that points into `nodes_`, which a copy
  /// would break.
  std::vector<std::uint32_t> table_;
  std::size_t terms_in_table_ = 0;
  WriteIndex write_index_;
  std::vector<Bits> wide_constants_;
  std::map<Bits, Word> wide_numbers_;
  unsigned rewrite_depth_ = 0;
};

}  // namespace brainscan::ir

template <>
struct std::hash<brainscan::ir::Term> {
  std::size_t operator()(brainscan::ir::Term term) const noexcept { return (term.id * 0x9E3779B97F4A7C15U) >> 32U; }
};
