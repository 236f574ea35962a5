#include "reports/html/picture.hpp"

#include <sys/wait.h>

#include <algorithm>
#include <cstdio>
#include <memory>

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

void lay_out(const Drawing& drawing, Picture& picture) {
  constexpr int command_not_found = 127;
  const std::string dot = to_dot(drawing);
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::tmpfile(), std::fclose);
  const bool is_stored = file && std::fputs(dot.c_str(), file.get()) >= 0 && std::fflush(file.get()) == 0;
  std::FILE* pipe =
      is_stored ? popen(formatted("dot -Tsvg -Gnslimit=4 /dev/fd/{} 2>/dev/null", fileno(file.get())).c_str(), "r")
                : nullptr;
  std::string svg;
  for (int byte = 0; pipe != nullptr && (byte = std::fgetc(pipe)) != EOF;) svg += static_cast<char>(byte);
  const int status = pipe != nullptr ? pclose(pipe) : -1;
  if (const std::size_t start = svg.find("<svg"); status == 0 && start != std::string::npos) {
    picture.svg = svg.substr(start);
  } else if (WIFEXITED(status) && WEXITSTATUS(status) == command_not_found) {
    picture.remark =
        "The picture is missing because Graphviz is not installed. Install the package graphviz, and write this report "
        "again.";
  } else {
    picture.remark = "The picture is missing because Graphviz failed to lay it out.";
  }
}

}  // namespace

Picture draw_control_flow(const ir::System& single_steps, const Places& places,
                          const std::vector<ir::LocationId>& visited) {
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
  } else {
    lay_out(drawing, picture);
  }
  return picture;
}

}  // namespace brainscan::reports
