#pragma once

#include <string>
#include <vector>

#include "ir/system.hpp"
#include "reports/places.hpp"

// The system written out for people.
namespace brainscan::reports {

/// An edge in printable lines.
struct EdgeListing {
  std::string guard;  ///< Empty if it always holds.
  std::vector<std::string> actions;
  std::string transfer;  ///< Such as "goto L4".
};

struct LocationListing {
  std::string heading;
  /// The names given to terms that are shared or deep, then the checks and assumptions.
  std::vector<std::string> lines;
  std::vector<EdgeListing> edges;
};

[[nodiscard]] LocationListing list_location(const ir::System& system, const Places& places, ir::LocationId location);

/// The locations that a run may arrive at, ascending. Passes leave the others in place.
[[nodiscard]] std::vector<ir::LocationId> used_locations(const ir::System& system);

/// The variables, then each location with its checks and edges.
[[nodiscard]] std::string to_listing(const ir::System& system);

}  // namespace brainscan::reports
