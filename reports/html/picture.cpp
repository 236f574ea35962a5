#include "reports/html/picture.hpp"

#include <algorithm>
#include <chrono>
#include <system_error>

#include "platform/subprocess.hpp"
#include "reports/finding.hpp"
#include "reports/format.hpp"
#include "reports/models/dot.hpp"
#include "reports/outline.hpp"

namespace brainscan::reports {
namespace {

/// Graphviz takes seconds beyond this, and nobody could read the result.
constexpr std::size_t most_boxes = 250;
constexpr std::size_t most_lines = 9;
constexpr std::size_t commands_in_a_line = 24;

/// Locations that are passed one after the other, with no way in or out between them.
struct Block {
  std::vector<ir::LocationId> locations;
  std::vector<Successor> successors;
};

std::vector<Block> blocks_of(const ir::System& system, const std::vector<ir::LocationId>& visited) {
  // A count of 1 means that only the location before leads here, and leads nowhere else.
  std::vector<std::uint8_t> ways_in(system.locations.size());
  std::vector<ir::LocationId> found;
  std::size_t explored = 0;
  const auto explore_from = [&](ir::LocationId root) {
    if (ways_in[root] == 0) found.push_back(root);
    ways_in[root] = 2;
    for (; explored < found.size(); ++explored) {
      const std::vector<Successor> successors = shown_successors(system, found[explored]);
      for (const auto& [location, is_call] : successors) {
        if (ways_in[location] == 0) found.push_back(location);
        ways_in[location] = ways_in[location] == 0 && successors.size() == 1 && !is_call ? 1 : 2;
      }
    }
  };
  for (const Successor& entry : shown_entries(system)) explore_from(entry.location);
  // Computed jumps lead to places that no edge names.
  for (const ir::LocationId location : visited) {
    if (ways_in[location] == 0 && system.locations[location].is_shown) explore_from(location);
  }
  std::vector<Block> blocks;
  for (const ir::LocationId head : found) {
    if (ways_in[head] == 1) continue;
    Block block{{}, {{head}}};
    do {
      block.locations.push_back(block.successors[0].location);
      block.successors = shown_successors(system, block.locations.back());
    } while (block.successors.size() == 1 && ways_in[block.successors[0].location] == 1);
    blocks.push_back(std::move(block));
  }
  return blocks;
}

/// Drops the blocks that were not visited, and if there are still too many, those that were visited first.
void keep_latest(std::vector<Block>& blocks, const ir::System& system, const std::vector<ir::LocationId>& visited) {
  std::vector<std::size_t> turns(system.locations.size());
  for (std::size_t turn = 1; turn <= visited.size(); ++turn) turns[visited[turn - 1]] = turn;
  const auto turn_of = [&](const Block& block) { return turns[block.locations[0]]; };
  std::erase_if(blocks, [&](const Block& block) { return turn_of(block) == 0; });
  std::ranges::sort(blocks, {}, turn_of);
  if (blocks.size() > most_boxes) blocks.erase(blocks.begin(), blocks.end() - most_boxes);
}

std::vector<std::string> label_of(const Block& block, const ir::System& system, const Places& places) {
  const ir::Location& head = system.locations[block.locations[0]];
  std::string heading = places.brief(head.position);
  if (head.procedure != ir::no_id) add_to_list(heading, procedure_at(system, block.locations[0]), " in ");
  std::vector<std::string> lines{heading.empty() ? "each step" : heading};
  for (const ir::LocationId location : block.locations) {
    std::string code = places.code(system.locations[location].position);
    if (places.counts_offsets() && lines.size() > 1 && lines.back().size() < commands_in_a_line) {
      lines.back() += code;
    } else if (!code.empty() && (places.origin().disassemble || code != lines.back())) {
      lines.push_back(std::move(code));
    }
  }
  if (lines.size() > most_lines)
    *std::prev(lines.erase(lines.begin() + most_lines / 2 + 1, lines.end() - most_lines / 2)) = "...";
  return lines;
}

/// Gives the SVG, or the reason that there is none.
std::string laid_out(const Drawing& drawing, const std::function<bool()>& is_time_up) try {
  constexpr int command_not_found = 127;
  constexpr std::size_t largest_svg = std::size_t{64} << 20U;
  const auto patience_ends = std::chrono::steady_clock::now() + std::chrono::seconds(1);
  const std::string dot = to_dot(drawing);
  // The `exit` keeps the shell, and with it the output, until the status is known.
  platform::Subprocess graphviz("dot -Tsvg -Gnslimit=4 2>/dev/null; exit $?");
  std::string svg;
  for (std::string_view unsent = dot; graphviz.exchange(unsent, svg) && svg.size() < largest_svg;) {
    if (unsent.empty()) graphviz.close_input();
    if (std::chrono::steady_clock::now() > patience_ends && is_time_up && is_time_up())
      return "Graphviz had not laid it out when the time was up";
  }
  const int status = graphviz.end();
  if (const std::size_t start = svg.find("<svg"); status == 0 && start != std::string::npos) return svg.substr(start);
  return status == command_not_found
             ? "Graphviz is not installed. Install the package graphviz, and write this report again"
             : "Graphviz failed to lay it out";
} catch (const std::system_error& error) {
  return "Graphviz cannot be started: " + error.code().message();
}

}  // namespace

Picture draw_control_flow(const ir::System& single_steps, const Places& places,
                          const std::vector<ir::LocationId>& visited, const std::function<bool()>& is_time_up) {
  Picture picture{.box_of = std::vector(single_steps.locations.size(), ir::no_id)};
  std::vector<Block> blocks = blocks_of(single_steps, visited);
  if (const std::size_t all = blocks.size(); all > most_boxes) {
    keep_latest(blocks, single_steps, visited);
    picture.remark =
        formatted("The graph has {} blocks, too many to draw; brainscan export --to dot writes all of it.", all);
    if (blocks.empty()) return picture;
    put(picture.remark, " These are the last {} on the way to findings.", blocks.size());
  }
  Drawing drawing;
  for (const Block& block : blocks) {
    for (const ir::LocationId location : block.locations)
      picture.box_of[location] = static_cast<std::uint32_t>(drawing.boxes.size());
    picture.heads.push_back(block.locations[0]);
    drawing.boxes.push_back({label_of(block, single_steps, places), formatted("box-{}", drawing.boxes.size())});
  }
  for (std::size_t from = 0; from < blocks.size(); ++from) {
    for (const auto& [location, is_call] : blocks[from].successors) {
      const std::uint32_t to = picture.box_of[location];
      if (to != ir::no_id) drawing.arrows.push_back({from, to, {}, formatted("arrow-{}-{}", from, to), is_call});
    }
  }
  if (blocks.empty()) {
    picture.remark = "The program does nothing, so there is nothing to draw.";
  } else if (std::string text = laid_out(drawing, is_time_up); text.starts_with("<svg")) {
    picture.svg = std::move(text);
  } else {
    picture.remark = formatted("The picture is missing because {}.", text);
  }
  return picture;
}

}  // namespace brainscan::reports
