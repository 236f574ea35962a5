#pragma once

#include <functional>
#include <string>
#include <vector>

#include "reports/places.hpp"

namespace brainscan::reports {

/// The control flow between a program's own commands, statements or instructions, laid out by Graphviz.
struct Picture {
  /// Box n has the id "box-n", and the arrow from m to n has "arrow-m-n". Empty if there is no picture.
  std::string svg;
  /// Why there is none, or what it leaves out.
  std::string remark;
  /// For each location, its box or `no_id`.
  std::vector<std::uint32_t> box_of;
  /// For each box, the location that it starts with.
  std::vector<ir::LocationId> heads;
};

/// Of a program that is too large to draw, it draws the part that holds the last of `visited`. Graphviz is ended once
/// `is_time_up`, which may be empty, but it has a second in any case.
[[nodiscard]] Picture draw_control_flow(const ir::System& single_steps, const Places& places,
                                        const std::vector<ir::LocationId>& visited,
                                        const std::function<bool()>& is_time_up);

}  // namespace brainscan::reports
