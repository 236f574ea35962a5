#pragma once

#include <tsl/robin_map.h>

#include "frontends/btor2/reader.hpp"

namespace brainscan::frontends::btor2 {

/// The sorts and terms that a model's lines have defined, and the lines that define more. Members read their fields
/// from the reader, check their sorts, and throw SourceError.
class Nodes {
 public:
  /// What a line's number stands for: a sort, a term of that sort, or neither.
  struct Node {
    ir::Sort sort;
    ir::Term term;
    bool is_state = false;  ///< Not merely a term that simplifies to one.
  };

  Nodes(Reader& reader, ir::Terms& terms, std::size_t expected_lines) : reader_(reader), terms_(terms) {
    nodes_.reserve(expected_lines);
  }

  /// Reads a line's own number, which must be new.
  std::int64_t new_number();
  void define(std::int64_t number, const Node& node) { nodes_.emplace(number, node); }

  // References to earlier lines.
  ir::Sort sort();
  ir::Term operand();
  ir::Term operand(ir::Sort expected);
  ir::Term state(ir::Sort expected);

  // The fields after a keyword.
  ir::Sort sort_definition();
  ir::Term term_definition(const Keyword& keyword);

  /// Of the field that was read last.
  void require(ir::Sort expected, ir::Sort found) const;

 private:
  /// Spreads numbers with gaps of any stride, and keeps neighbours together.
  struct Hash {
    std::size_t operator()(std::int64_t number) const {
      const auto word = static_cast<ir::Word>(number);
      return word + (((word >> 4U) * 0x9E3779B97F4A7C15U) >> 32U);
    }
  };

  [[nodiscard]] const Node& find(std::int64_t number) const;
  ir::Term bit_vector();
  ir::Term array();
  ir::Width bit_vector_sort();
  ir::Term constant(Keyword::Kind kind, ir::Width width);
  ir::Term operation(const Keyword& keyword, ir::Sort sort);

  Reader& reader_;
  ir::Terms& terms_;
  tsl::robin_map<std::int64_t, Node, Hash> nodes_;
};

}  // namespace brainscan::frontends::btor2
