#include "checkers/fuzz/simulation.hpp"

#include <algorithm>
#include <bit>
#include <random>
#include <set>

namespace brainscan::checkers {
namespace {

constexpr ir::Step shortest_run = 256;
constexpr unsigned most_doublings = 20;
constexpr std::size_t most_values = 200'000;
constexpr ir::Word elements_given = 16;

class RandomWitnesses {
 public:
  RandomWitnesses(const ir::System& system, std::uint64_t seed) : system_(system), random_(seed) {
    for (const ir::Location& location : system.locations) {
      for (const ir::Edge& edge : location.edges) {
        if (edge.effect.kind == ir::Effect::Kind::havoc)
          havocked_.insert(edge.effect.results.begin(), edge.effect.results.end());
      }
    }
  }

  Witness next(ir::Step frames) {
    Witness witness;
    std::generate_n(std::back_inserter(witness.input), random_() % shortest_run,
                    [&] { return static_cast<std::uint8_t>(random_()); });
    for (ir::VariableId id = 0; id < system_.variables.size(); ++id) {
      if (!system_.variables[id].initial) witness.free_values.push_back(value(0, id));
    }
    // A signal that keeps its value for a while, such as a reset that stays low, gets a machine further.
    std::map<ir::VariableId, std::pair<FreeValue, ir::Word>> held;
    for (const ir::VariableId id : havocked_) held[id] = {value(0, id), ir::Word{1} << (random_() % 8)};
    for (ir::Step frame = 1; frame <= frames && witness.free_values.size() < most_values; ++frame) {
      for (auto& [id, signal] : held) {
        if (random_() % signal.second == 0) signal.first = value(frame, id);
        witness.free_values.emplace_back(signal.first).frame = frame;
      }
    }
    return witness;
  }

 private:
  FreeValue value(ir::Step frame, ir::VariableId variable) {
    const ir::Sort sort = system_.variables[variable].sort;
    FreeValue free{frame, variable, bits(sort.width)};
    for (ir::Word index = 0; sort.is_array() && index < elements_given && index <= ir::all_ones(sort.index_width);
         ++index) {
      free.elements[ir::to_bits(index, sort.index_width)] = bits(sort.width);
    }
    return free;
  }

  ir::Bits bits(ir::Width width) {
    ir::Bits bits(width, random_() % 2 == 0 ? '0' : '1');
    if (random_() % 8 != 0) std::ranges::generate(bits, [&] { return random_() % 2 == 0 ? '0' : '1'; });
    return bits;
  }

  const ir::System& system_;
  std::mt19937_64 random_;
  std::set<ir::VariableId> havocked_;
};

}  // namespace

void simulate_randomly(Board& board) {
  RandomWitnesses witnesses{board.plain(), board.options().seed};
  std::uint64_t runs = 0;
  while (!board.should_stop() && board.open_checks() > 0) {
    const unsigned doublings = std::min(static_cast<unsigned>(std::countr_zero(++runs)), most_doublings);
    const ir::Step steps = std::min(board.options().first_step + (shortest_run << doublings),
                                    board.options().bound.value_or(ir::most_steps));
    board.try_witness(Engine::fuzz, witnesses.next(steps), steps);
  }
  board.count("runs", runs);
}

}  // namespace brainscan::checkers
