#pragma once

#include <string>
#include <vector>

#include "ir/system.hpp"

namespace brainscan::reports {

/// A directed graph to be drawn. Labels are lines of any text.
struct Drawing {
  struct Box {
    std::vector<std::string> label;
    std::string id;  ///< Names the element in an SVG picture, if it is not empty.
    bool is_stressed = false;
  };
  struct Arrow {
    std::size_t from = 0;
    std::size_t to = 0;
    std::vector<std::string> label;
    std::string id;
    bool is_dashed = false;
  };

  std::vector<Box> boxes;
  std::vector<Arrow> arrows;
};

/// In Graphviz's language.
[[nodiscard]] std::string to_dot(const Drawing& drawing);

/// The control-flow graph, with the checks in the boxes and the guards and assignments on the arrows.
[[nodiscard]] std::string to_dot(const ir::System& system);

}  // namespace brainscan::reports
