#pragma once

#include "checkers/stepper/code.hpp"
#include "checkers/stepper/native/native_code.hpp"
#include "checkers/stepper/page_cache.hpp"
#include "checkers/stepper/state.hpp"
#include "domains/domain.hpp"

namespace brainscan::checkers {

/// Why the stepper has handed control back. After each but the last three, `run` goes on from where it stopped.
enum class Stop : std::uint8_t {
  /// At `location()`, because of `pause_at`, `pause_at_calls`, `fuel` or `step_limit`.
  arrived,
  /// The failure condition of `site()`, `operand(0)`, is true or has a shadow. `operand(1)` is its delay. Going on
  /// treats the site as passed, so an engine notes for itself what that implies.
  site,
  /// `edge()` has been taken, and its effect is due. `operand(i)` are the effect's. `set` its results, then go on.
  effect,
  /// A guard has a shadow, and `operand(i)` is that of the location's edge i. For each edge that it wants, an engine
  /// calls `take(i)` and `run`. To take several, it sets `fuel` to 1, `save`s first, and `load`s that state before each
  /// further `take`; nothing else may be run in between.
  fork,
  /// `edge()` has been taken, and its computed target, `operand(0)`, has a shadow. Go on with `jump`, after a `save`
  /// and `load` if there are several targets.
  jump,
  /// No guard holds, or a computed target leads nowhere.
  ended,
};

/// Executes edges: the one semantics of the IR, for every engine. It holds one state, which `load` and `save` exchange.
/// It belongs to one thread. The members are defined in stepper_impl.hpp, which each domain instantiates once.
template <domains::Domain D>
class Stepper {
 public:
  using Value = domains::Value;

  /// Both must outlive the stepper.
  Stepper(const ir::System& system, D& domain, CodeOptions options = {});

  /// The state at the entry. `free_value` is called for each bit-vector without an initial value, and `free_array` for
  /// each such array; both may be empty if there is none.
  State initial_state(const std::function<Value(ir::VariableId)>& free_value = {},
                      const std::function<domains::Memory(ir::VariableId)>& free_array = {});

  void load(const State& state);
  [[nodiscard]] State save();

  /// Throws std::bad_alloc once a variable is exhausted.
  Stop run();
  void take(std::size_t edge);
  /// Completes a computed jump, and stands at its target. Gives false if the address leads nowhere.
  bool jump(ir::Word address);

  /// Each edge taken uses one unit. `run` stops on arrival when none is left.
  std::uint64_t fuel = ~std::uint64_t{0};
  /// `run` stops on arrival once `steps()` exceeds this.
  ir::Step step_limit = ir::most_steps;
  /// If set, `run` stops on arrival at each location whose entry is not zero.
  const std::uint8_t* pause_at = nullptr;
  /// `run` stops on arrival after each call, return and computed jump.
  bool pause_at_calls = false;
  /// With `CodeOptions::counts_edges`: `coverage_size` counters, one of which each edge of a branch increments.
  std::uint8_t* coverage = nullptr;

  [[nodiscard]] ir::LocationId location() const { return location_; }
  /// The edge taken last, and the location that it left.
  [[nodiscard]] const ir::Edge& edge() const { return *code_.exit(last_exit_).edge; }
  [[nodiscard]] ir::LocationId edge_source() const { return code_.exit(last_exit_).from; }
  [[nodiscard]] const ir::Site& site() const { return system_->locations[location_].sites[site_]; }
  [[nodiscard]] Value operand(std::size_t index) const { return read(code_.operand(operands_ + index)); }
  [[nodiscard]] ir::Step steps() const { return steps_; }
  [[nodiscard]] Value more_steps() const { return more_steps_; }
  [[nodiscard]] const std::vector<ir::LocationId>& calls() const { return calls_; }
  /// Set by a computed jump other than a call or a return to where the innermost call resumes. The engine clears it,
  /// and throws UnexpectedJump if the program `trusts_returns` and the run is feasible.
  bool strayed = false;
  /// How many operations went to the domain.
  std::uint64_t shadow_operations = 0;

  [[nodiscard]] Value get(ir::VariableId variable) const { return read(variable); }
  void set(ir::VariableId variable, Value value);
  [[nodiscard]] const domains::Memory& array(ir::VariableId variable) const {
    return arrays_[code_.array_of(variable)];
  }
  /// A copy that later stores leave alone.
  [[nodiscard]] domains::Memory save_array(ir::VariableId variable) {
    cache_.clear();
    return array(variable);
  }
  void set_array(ir::VariableId variable, domains::Memory memory);
  [[nodiscard]] const Code& code() const { return code_; }

 private:
  static constexpr bool has_shadows = domains::ShadowDomain<D>;
  static constexpr std::int64_t least_stores_between_sweeps = 4096;

  [[nodiscard]] Value read(Register source) const {
    return {words_[source], has_shadows ? shadows_[source] : ir::Term{}};
  }
  void write(Register destination, Value value);
  std::uint32_t enter(ir::LocationId location);
  void adopt_new_code();
  void run_natively();
  void look_after_memory(Stop stop);
  void drop_empty_blocks();
  /// The inner loop. Gives nothing if it has to come back in because code or registers may have moved.
  std::optional<Stop> execute();
  std::optional<Stop> arrive(bool is_transfer);
  std::optional<Stop> stop_at_fork(const Instruction& instruction);
  void execute_slowly(const Instruction& instruction);
  Value apply(const ir::Operation& operation, Value a, Value b, Value c);
  Value index_of(const Instruction& access);
  [[nodiscard]] bool is_in_place(const domains::Memory& memory, ir::Word index) const;
  void cache_page(const Instruction& access, const PageCache::Page& page, bool is_owned);
  void load_slowly(const Instruction& instruction);
  void store_slowly(const Instruction& instruction);
  void add_cost(Value amount, ir::Word factor);

  const ir::System* system_;
  D* domain_;
  Code code_;
  std::vector<ir::Word> words_;
  std::vector<ir::Term> shadows_;
  std::vector<domains::Memory> arrays_;
  std::vector<ir::VariableId> exhaustible_;
  /// Counts down with each store that may have made a page.
  std::int64_t stores_before_sweep_ = least_stores_between_sweeps;
  PageCache cache_;
  std::unique_ptr<NativeCode> native_;
  /// Once this is used up, the stepper comes out of its inner loop after each edge, to go on in native code.
  std::uint64_t edges_to_interpret_;
  std::vector<ir::LocationId> calls_;
  ir::LocationId location_ = ir::no_id;
  ir::Step steps_ = 0;
  Value more_steps_;
  /// Where `run` goes on, or `no_id` for the start of `location_`.
  std::uint32_t next_ = ir::no_id;
  std::uint32_t last_exit_ = 0;
  std::uint32_t site_ = 0;
  std::uint32_t operands_ = 0;
  std::uint32_t fork_ = 0;
  std::uint32_t initialisation_ = ir::no_id;
  std::size_t adopted_constants_ = 0;
};

}  // namespace brainscan::checkers
