#include "checkers/engines/fuzz/simulation.hpp"

#include <algorithm>
#include <bit>
#include <random>
#include <set>

#include "checkers/engines/fuzz/tuning.hpp"
#include "checkers/portfolio/result_store.hpp"

namespace brainscan::checkers {
namespace {

class RandomSimulation final : public EngineBase {
 public:
  explicit RandomSimulation(ResultStore& store) : store_(store), system_(store.plain()), random_(store.options().seed) {
    for (const ir::Location& location : system_.locations) {
      for (const ir::Edge& edge : location.edges) {
        if (edge.effect.kind == ir::Effect::Kind::havoc)
          havocked_.insert(edge.effect.results.begin(), edge.effect.results.end());
      }
    }
  }

  Progress work(const Slice& slice) override {
    const Options& options = store_.options();
    do {
      const unsigned doublings = std::min(static_cast<unsigned>(std::countr_zero(++runs_)), fuzz_tuning.most_doublings);
      const ir::Step steps = std::min(options.first_step + (fuzz_tuning.steps_in_a_short_simulation << doublings),
                                      options.bound.value_or(ir::most_steps));
      store_.try_witness(Engine::fuzz, random_witness(steps), steps);
    } while (!slice.is_over());
    return store_.open_checks() == 0 ? Progress::finished : Progress::more_to_do;
  }

  void wrap_up() override { store_.count("runs", runs_); }

 private:
  Witness random_witness(ir::Step frames) {
    Witness witness;
    std::generate_n(std::back_inserter(witness.input), random_() % fuzz_tuning.steps_in_a_short_simulation,
                    [&] { return static_cast<std::uint8_t>(random_()); });
    for (ir::VariableId id = 0; id < system_.variables.size(); ++id) {
      if (!system_.variables[id].initial) witness.free_values.push_back(value(0, id));
    }
    // A signal that keeps its value for a while, such as a reset that stays low, gets a machine further.
    std::map<ir::VariableId, std::pair<FreeValue, ir::Word>> held;
    for (const ir::VariableId id : havocked_) held[id] = {value(0, id), ir::Word{1} << (random_() % 8)};
    for (ir::Step frame = 1; frame <= frames && witness.free_values.size() < fuzz_tuning.most_free_values; ++frame) {
      for (auto& [id, signal] : held) {
        if (random_() % signal.second == 0) signal.first = value(frame, id);
        witness.free_values.emplace_back(signal.first).frame = frame;
      }
    }
    return witness;
  }

  FreeValue value(ir::Step frame, ir::VariableId variable) {
    const ir::Sort sort = system_.variables[variable].sort;
    FreeValue free{frame, variable, bits(sort.width)};
    for (ir::Word index = 0;
         sort.is_array() && index < fuzz_tuning.random_elements_of_an_array && index <= ir::all_ones(sort.index_width);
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

  ResultStore& store_;
  const ir::System& system_;
  std::mt19937_64 random_;
  std::set<ir::VariableId> havocked_;
  std::uint64_t runs_ = 0;
};

}  // namespace

std::unique_ptr<EngineBase> make_random_simulation(ResultStore& store) {
  return std::make_unique<RandomSimulation>(store);
}

}  // namespace brainscan::checkers
