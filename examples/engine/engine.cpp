// Adds two small engines to brainscan, one that proves and one that refutes, and runs them on a BrainF*ck program.
//
//   engine PROGRAM         these two alone
//   engine PROGRAM auto    beside the built-in ones

#include <iostream>

#include "checkers/portfolio/result_store.hpp"
#include "frontends/registry.hpp"

namespace {

using namespace brainscan;
using checkers::Engine;
using checkers::Progress;

/// Calls a check safe if no path in the control-flow graph leads to any of its sites.
class DeadCode final : public checkers::EngineBase {
 public:
  explicit DeadCode(checkers::ResultStore& store)
      : store_(store),
        system_(store.program().system),
        is_reached_(system_.locations.size()),
        may_fail_(system_.checks.size()) {
    reach(system_.entry);
    for (const auto& [address, location] : system_.addresses) reach(location);  // A computed jump may go to any.
  }

  // All that the search needs is in members, so it can return at any point, and go on in its next slice.
  Progress work(const checkers::Slice& slice) override {
    while (!worklist_.empty()) {
      const ir::Location& location = system_.locations[worklist_.back()];
      worklist_.pop_back();
      for (const ir::Site& site : location.sites) {
        if (!site.is_assumption()) may_fail_[site.check] = true;
      }
      for (const ir::Edge& edge : location.edges) reach(edge.target);
      if (slice.is_over()) return Progress::more_to_do;
    }
    for (ir::CheckId check = 0; check < may_fail_.size(); ++check) {
      if (!may_fail_[check]) store_.post_safe(Engine::custom, check);
    }
    return Progress::finished;
  }

 private:
  void reach(ir::LocationId location) {
    if (location == ir::no_id || is_reached_[location]) return;
    is_reached_[location] = true;
    worklist_.push_back(location);
  }

  checkers::ResultStore& store_;
  const ir::System& system_;
  std::vector<bool> is_reached_;
  std::vector<bool> may_fail_;
  std::vector<ir::LocationId> worklist_;
};

/// Tries the inputs that repeat one byte. The store replays each, and so a wrong guess does no harm.
class RepeatedBytes final : public checkers::EngineBase {
 public:
  explicit RepeatedBytes(checkers::ResultStore& store) : store_(store) {}

  Progress work(const checkers::Slice& slice) override {
    constexpr std::size_t length = 4;
    constexpr ir::Step steps = 100'000;
    do {
      store_.try_witness(Engine::custom, {.input = std::vector(length, static_cast<std::uint8_t>(byte_))}, steps);
    } while (++byte_ <= UINT8_MAX && !slice.is_over());
    return byte_ <= UINT8_MAX ? Progress::more_to_do : Progress::finished;
  }

  void wrap_up() override { store_.post_reason(Engine::custom, "no repeated byte makes it fail"); }

 private:
  checkers::ResultStore& store_;
  unsigned byte_ = 0;
};

}  // namespace

int main(int count, char** arguments) {
  if (count < 2) return 2;
  const ir::System system = frontends::front_end_named("bf")->lower({.files = {{"program", arguments[1]}}});
  const checkers::Result result = checkers::check(
      system,
      {.engine = count > 2 ? Engine::automatic : Engine::custom,
       .more_engines = {{[](checkers::ResultStore& store) { return std::make_unique<DeadCode>(store); }},
                        {[](checkers::ResultStore& store) { return std::make_unique<RepeatedBytes>(store); }}}});
  for (ir::CheckId check = 0; check < system.reported_checks(); ++check) {
    const checkers::CheckResult& answer = result.checks[check];
    std::cout << system.checks[check].kind << ": " << name(answer.verdict) << " [" << name(answer.engine) << "] "
              << answer.reason << '\n';
  }
}
