#include "checkers/run/interpreter.hpp"

#include <algorithm>
#include <chrono>
#include <system_error>

#include "checkers/run/host.hpp"
#include "checkers/stepper/input.hpp"
#include "checkers/stepper/instances.hpp"
#include "ir/passes/hardware.hpp"
#include "ir/passes/optimise.hpp"
#include "platform/linux.hpp"

namespace brainscan::checkers {
namespace {

using domains::Memory;
using domains::Value;
using ir::Word;
using End = RunResult::End;

constexpr std::uint64_t edges_between_polls = 1U << 14U;
constexpr std::chrono::milliseconds between_looks_outside{20};
constexpr std::size_t longest_file_name = 4096;

/// Words run in the concrete domain. Wider values run in the symbolic one, where every term is then a constant.
template <class Domain>
class Interpreter final : Moment {
 public:
  Interpreter(const ir::System& system, const Interpretation& interpretation, Domain& domain)
      : system_(system),
        task_(interpretation),
        options_(task_.options),
        domain_(domain),
        stepper_(system, domain, {.edges_before_native_code = options_.edges_before_native_code}),
        host_(options_) {}

  RunResult run() {
    const std::vector<std::uint8_t> everywhere(options_.on_step ? system_.locations.size() : 0, 1);
    stepper_.pause_at = options_.on_step ? everywhere.data() : task_.watched;
    stepper_.step_limit = options_.step_limit;
    refuel();
    stepper_.initial_state([&](ir::VariableId id) { return free_word(id); },
                           [&](ir::VariableId id) { return free_array(id); });
    if (task_.start != nullptr) stepper_.load(task_.start->clone());
    std::optional<End> end = on_arrival();
    try {
      while (!end) end = handle(stepper_.run());
    } catch (const std::bad_alloc&) {
      end = End::out_of_memory;
    }
    host_.flush();
    result_.end = *end;
    if (result_.fault == ir::no_id && *end != End::discarded) result_.steps = stepper_.steps();
    return result_;
  }

 private:
  static constexpr bool is_wide = domains::ShadowDomain<Domain>;

  std::optional<End> handle(Stop stop) {
    if (stop == Stop::arrived && options_.on_step) note_assignments(stepper_.edge());
    if (stop == Stop::arrived && task_.on_edge) task_.on_edge(stepper_.edge_source(), stepper_.edge(), *this);
    if (stop == Stop::arrived) return on_arrival();
    if (stop == Stop::site) return on_site();
    if (stop != Stop::effect) return End::finished;
    perform(stepper_.edge().effect);
    return std::nullopt;
  }

  std::optional<End> on_arrival() {
    if (stepper_.steps() > options_.step_limit || calls().size() > options_.depth_limit) return End::stopped;
    if (options_.on_step && system_.locations[location()].is_shown) {
      if (!options_.on_step(*this)) return End::stopped;
      assigned_.clear();
      ++moments_;
    }
    if (task_.watched != nullptr && task_.watched[location()] != 0 && !task_.on_watched(*this)) return End::stopped;
    if (stepper_.fuel > 0) return std::nullopt;
    refuel();
    if (task_.should_stop && task_.should_stop()) return End::stopped;
    if (std::chrono::steady_clock::now() < last_look_ + between_looks_outside) return std::nullopt;
    last_look_ = std::chrono::steady_clock::now();
    host_.flush();
    return platform::memory_in_use() > options_.memory_limit ? std::optional{End::out_of_memory} : std::nullopt;
  }

  void note_assignments(const ir::Edge& edge) {
    for (const ir::Assignment& assignment : edge.assignments) assigned_.push_back(assignment.variable);
    assigned_.insert(assigned_.end(), edge.effect.results.begin(), edge.effect.results.end());
    // A read of any length is one step.
    if (assigned_.size() <= 2 * system_.variables.size()) return;
    std::ranges::sort(assigned_);
    assigned_.erase(std::unique(assigned_.begin(), assigned_.end()), assigned_.end());
  }

  /// The one edge of a hardware model may be a million operations.
  void refuel() { stepper_.fuel = is_hardware_model_ ? 1 : edges_between_polls; }

  std::optional<End> on_site() {
    const ir::Site& site = stepper_.site();
    result_.steps = std::min(stepper_.steps() + stepper_.operand(1).word, ir::most_steps);
    if (site.is_assumption()) return End::discarded;
    host_.flush();
    const bool goes_on = task_.on_failure(site, result_.steps, *this);
    if (!system_.checks[site.check].ends_run) return goes_on ? std::nullopt : std::optional{End::stopped};
    result_.fault = site.check;
    return site.check == system_.out_of_memory ? End::out_of_memory : End::faulted;
  }

  void perform(const ir::Effect& effect) {
    const auto operand = [&](std::size_t index) { return stepper_.operand(index).word; };
    // In a live run, an effect may have one more result, for its error number.
    const auto set_error = [&](std::size_t index, Word error) {
      if (index < effect.results.size()) stepper_.set(effect.results[index], {error});
    };
    switch (effect.kind) {
      case ir::Effect::Kind::read_byte: {
        const auto [byte, error] =
            effect.is_choice ? host_.choose() : host_.read(operand(0), effect.operands.size() == 1 || operand(1) == 0);
        deliver_byte(stepper_, std::optional<std::uint8_t>(byte));
        return set_error(2, error);
      }
      case ir::Effect::Kind::write_byte:
        if (!options_.is_silent) host_.write(operand(0), std::string(1, static_cast<char>(operand(1))));
        return;
      case ir::Effect::Kind::write_bytes: {
        const Word error = write_bytes(effect.memory, operand(0), operand(1), operand(2));
        if (error != 0 && error != EBADF && effect.results.empty()) {
          throw std::system_error(static_cast<int>(error), std::generic_category(),
                                  "cannot write the program's output");
        }
        return set_error(0, error);
      }
      case ir::Effect::Kind::open_file: {
        // A replay keeps the descriptor that the check assumed.
        if (options_.witness) return;
        std::string name = bytes_at(effect.memory, operand(0), longest_file_name);
        name.resize(std::min(name.find('\0'), name.size()));
        const Word mask = ir::all_ones(system_.variables[effect.results[0]].sort.width);
        const auto [descriptor, error] = host_.open(name, operand(1), operand(2));
        stepper_.set(effect.results[0], {descriptor.value_or(mask)});
        return set_error(1, error);
      }
      case ir::Effect::Kind::exit:
        result_.exit_code = operand(0);
        result_.gave_result = effect.operands.size() > 1;
        return;
      default: havoc(effect.results);
    }
  }

  /// Gives the error number, or 0.
  Word write_bytes(ir::VariableId memory, Word descriptor, Word address, Word length) {
    constexpr Word chunk = 4096;
    for (Word done = 0; done < length && !options_.is_silent; done += chunk) {
      if (done > 0 && task_.should_stop && task_.should_stop()) {
        stepper_.fuel = 0;
        break;
      }
      const Word error = host_.write(descriptor, bytes_at(memory, address + done, std::min(chunk, length - done)));
      if (error != 0) return error;
    }
    return 0;
  }

  [[nodiscard]] std::string bytes_at(ir::VariableId memory, Word address, Word length) const {
    const ir::Sort sort = system_.variables[memory].sort;
    const Word bytes_in_word = sort.width / 8;
    const Word skipped = address % bytes_in_word;
    std::string bytes;
    for (Word index = address / bytes_in_word; bytes.size() < skipped + length; ++index) {
      const Word word = element(memory, index & ir::all_ones(sort.index_width));
      for (Word byte = 0; byte < bytes_in_word; ++byte) bytes += static_cast<char>(word >> (byte * 8));
    }
    return bytes.substr(skipped, length);
  }

  void havoc(const std::vector<ir::VariableId>& variables) {
    ++frame_;
    for (const ir::VariableId id : variables) {
      if (system_.variables[id].sort.is_array()) {
        stepper_.set_array(id, free_array(id));
      } else {
        stepper_.set(id, free_word(id));
      }
    }
  }

  const FreeValue& given_value(ir::VariableId variable) {
    static const FreeValue zero;
    if (!options_.witness) return zero;
    const std::vector<FreeValue>& values = options_.witness->free_values;
    if (indexed_frame_ != frame_) {
      indexed_frame_ = frame_;
      given_.clear();
      auto value = std::ranges::lower_bound(values, frame_, {}, &FreeValue::frame);
      for (; value != values.end() && value->frame == frame_; ++value) given_[value->variable] = &*value;
    }
    const auto found = given_.find(variable);
    return found == given_.end() ? zero : *found->second;
  }

  Value value_of(const ir::Bits& bits, ir::Width width) {
    if constexpr (is_wide) {
      return domain_.value_of(bits.empty() ? domain_.terms().constant(0, width) : domain_.terms().constant(bits));
    }
    return {ir::to_word(bits)};
  }

  Value free_word(ir::VariableId variable) {
    return value_of(given_value(variable).value, system_.variables[variable].sort.width);
  }

  Memory free_array(ir::VariableId variable) {
    const ir::Sort sort = system_.variables[variable].sort;
    const FreeValue& given = given_value(variable);
    Memory memory{sort, value_of(given.value, sort.width)};
    if constexpr (is_wide) memory = domain_.fill(sort, memory.background);
    for (const auto& [index_bits, element_bits] : given.elements) {
      const Value index = value_of(index_bits, sort.index_width);
      if (index.is_concrete()) {
        memory.store(index.word, value_of(element_bits, sort.width));
      } else if constexpr (is_wide) {
        domain_.store(memory, index, value_of(element_bits, sort.width));
      }
    }
    return memory;
  }

  [[nodiscard]] ir::Bits bits_of(Value value, ir::Width width) const override {
    if constexpr (is_wide) {
      if (value.shadow) return domain_.terms().bits(value.shadow);
    }
    return ir::to_bits(value.word, width);
  }
  [[nodiscard]] Word word_of(Value value) const { return value.shadow ? ir::to_word(bits_of(value, 0)) : value.word; }

  [[nodiscard]] ir::Step step() const override { return stepper_.steps(); }
  [[nodiscard]] ir::LocationId location() const override { return stepper_.location(); }
  [[nodiscard]] const std::vector<ir::LocationId>& calls() const override { return stepper_.calls(); }
  [[nodiscard]] std::uint64_t number() const override { return moments_; }
  [[nodiscard]] const std::vector<ir::VariableId>& assigned() const override { return assigned_; }
  [[nodiscard]] Word word(ir::VariableId variable) const override { return word_of(stepper_.get(variable)); }
  [[nodiscard]] ir::Bits bits(ir::VariableId variable) const override {
    return bits_of(stepper_.get(variable), system_.variables[variable].sort.width);
  }
  [[nodiscard]] Memory contents(ir::VariableId array) const override { return stepper_.save_array(array); }
  [[nodiscard]] Word element(ir::VariableId array, Word index) const override {
    if constexpr (is_wide) return word_of(domain_.load(stepper_.array(array), {index}));
    return stepper_.array(array).load(index).word;
  }

  const ir::System& system_;
  const Interpretation& task_;
  const RunOptions& options_;
  Domain& domain_;
  mutable Stepper<Domain> stepper_;  ///< Copying an array clears its cache.
  Host host_;
  bool is_hardware_model_ = ir::is_hardware_model(system_);
  RunResult result_;
  std::chrono::steady_clock::time_point last_look_ = std::chrono::steady_clock::now();
  std::uint64_t moments_ = 0;
  std::vector<ir::VariableId> assigned_;
  ir::Step frame_ = 0;
  std::optional<ir::Step> indexed_frame_;
  tsl::robin_map<ir::VariableId, const FreeValue*> given_;
};

}  // namespace

RunResult interpret(const ir::System& system, const Interpretation& interpretation) {
  if (is_word_sized(system)) {
    domains::Concrete concrete;
    return Interpreter{system, interpretation, concrete}.run();
  }
  ir::Terms constants;
  domains::Symbolic symbolic{constants};
  return Interpreter{system, interpretation, symbolic}.run();
}

ir::System optimised_for_runs(ir::System system) {
  // A run with real input and output cannot start again, so it must be right wherever a return goes.
  return ir::optimise(std::move(system), {.trust_returns = false}).system;
}

RunResult run(const ir::System& system, const RunOptions& options) {
  const auto on_failure = [&](const ir::Site& site, ir::Step step, const Moment& /*moment*/) {
    return !options.on_failure || site.check == system.out_of_memory || options.on_failure(site.check, step);
  };
  const Interpretation interpretation{options, on_failure,
                                      [&] { return options.interrupted != nullptr && *options.interrupted; }};
  if (!options.use_passes || options.on_step) return interpret(system, interpretation);
  return interpret(optimised_for_runs(system), interpretation);
}

}  // namespace brainscan::checkers
