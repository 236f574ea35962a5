#pragma once

#include <optional>
#include <string>
#include <vector>

#include "reports/places.hpp"

namespace brainscan::reports {

/// A program as the page lists it: the lines of its text, or the instructions of a binary. Both arguments of the
/// constructor must outlive it.
class Rows {
 public:
  struct Row {
    std::string label;  ///< A line's number or an address. Empty for a heading and for the rest of a long line.
    std::string text;   ///< Printable.
    bool is_heading = false;
    ir::Position start;
  };

  struct Spot {
    std::size_t row = 0;
    std::size_t column = 0;  ///< In characters of the row's text.
  };

  Rows(const ir::System& system, const Places& places);

  [[nodiscard]] const std::vector<Row>& all() const { return rows_; }
  [[nodiscard]] std::optional<Spot> find(ir::Position position) const;

 private:
  void add_text(std::uint32_t file);
  void add_instructions(const ir::System& system);

  const Places* places_;
  std::vector<Row> rows_;
};

}  // namespace brainscan::reports
