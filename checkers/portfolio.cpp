#include "checkers/portfolio.hpp"

#include "checkers/bmc/bmc.hpp"
#include "checkers/crew.hpp"
#include "checkers/engines/intervals/intervals.hpp"
#include "checkers/fuzz/fuzzer.hpp"
#include "checkers/fuzz/simulation.hpp"
#include "checkers/induction/induction.hpp"
#include "checkers/run/opening.hpp"

namespace brainscan::checkers {
namespace {

using namespace std::chrono_literals;

/// For each of its two threads.
constexpr double share_of_induction_on_programs = 0.5;

class Portfolio {
 public:
  explicit Portfolio(Board& board) : board_(board), options_(board.options()), crew_(board) {
    const Engine engine = options_.engine;
    if (engine != Engine::intervals && engine != Engine::induction && Opening::applies(board)) {
      opening_.emplace(board, engine == Engine::fuzz ? Engine::fuzz : Engine::bmc);
    }
  }

  void run() {
    switch (options_.engine) {
      case Engine::automatic: return run_all();
      case Engine::intervals: start_intervals(); break;
      case Engine::bmc: crew_.start([this] { model_check(); }); break;
      case Engine::fuzz: crew_.start([this] { fuzz(); }); break;
      case Engine::induction: crew_.start([this] { induce_from_invariants(); }); break;
    }
    crew_.wait();
  }

 private:
  /// The cheapest thing comes first, and engines join in as the earlier ones fail to finish.
  void run_all() {
    crew_.run_at_once([this] {
      if (opening_) opening_->begin();
      if (board_.has_opening()) fuzzer_.emplace(board_).glance();
    });
    if (board_.should_stop() && !options_.wants_invariants) return;
    crew_.start([this] { model_check(); });
    // With a bound, the answer should not depend on how far the endless engines got in the meantime.
    if (opening_) {
      start_intervals();
      if (!options_.bound && crew_.wait(2ms)) start_fuzzer_and_induction();
    } else {
      if (!options_.bound && crew_.wait(2ms)) start_induction(1);
      // Intervals seldom settle a hardware model, and their findings there are not the earliest.
      if (options_.wants_invariants || crew_.wait(options_.bound ? 1s : 8ms)) start_intervals();
    }
    crew_.wait();
  }

  void start_intervals() {
    crew_.start([this] { run_intervals(board_); });
  }
  void start_induction(double share) {
    crew_.start([this] { run_induction(board_); }, share);
  }

  void start_fuzzer_and_induction() {
    // A long concrete opening should not have to share its core.
    const auto has_opening = [this] { return board_.has_opening(); };
    const bool is_induction_first = crew_.wait(1s, has_opening) && !has_opening();
    if (is_induction_first) start_induction(share_of_induction_on_programs);
    if (crew_.wait(Crew::for_ever, has_opening) && has_opening()) crew_.start([this] { fuzz(); });
    if (!is_induction_first && crew_.wait(8ms)) start_induction(share_of_induction_on_programs);
  }

  /// Gives whether the program gets as far as reading.
  bool finish_opening() {
    if (!board_.has_opening()) opening_->finish();
    return board_.has_opening();
  }

  void model_check() {
    if (!opening_ || finish_opening()) run_bmc(board_);
  }

  void fuzz() {
    if (!opening_) return simulate_randomly(board_);
    if (!finish_opening()) return;
    if (!fuzzer_) fuzzer_.emplace(board_);
    fuzzer_->work();
    fuzzer_->post_statistics();
  }

  void induce_from_invariants() {
    run_intervals(board_);
    if (!board_.should_stop()) run_induction(board_);
  }

  Board& board_;
  const Options& options_;
  std::optional<Opening> opening_;
  std::optional<Fuzzer> fuzzer_;
  Crew crew_;
};

Result run_on(const ir::System& system, const Options& options, Crew::Clock::time_point deadline, bool trusts_returns) {
  const auto program = std::make_shared<const ir::Program>(ir::optimise(system, {options.use_passes, trusts_returns}));
  // Whoever keeps the board keeps its program.
  const std::shared_ptr<Board> board{new Board{system, *program, options, deadline},
                                     [program](const Board* unused) { delete unused; }};
  if (options.on_board) options.on_board(board);
  if (system.reported_checks() > 0 || options.wants_invariants) Portfolio{*board}.run();
  return board->result();
}

}  // namespace

Result run_engines(const ir::System& system, const Options& options, Crew::Clock::time_point deadline) {
  try {
    return run_on(system, options, deadline, true);
  } catch (const UnexpectedJump&) {
    if (options.on_board) options.on_board(nullptr);
    return run_on(system, options, deadline, false);
  }
}

}  // namespace brainscan::checkers
