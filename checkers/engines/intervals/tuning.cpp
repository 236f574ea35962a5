#include "checkers/engines/intervals/tuning.hpp"

#include <array>

namespace brainscan::checkers::intervals {
namespace {

using enum Rung::Strategy;
using enum Rung::Overrun;

constexpr Rung plain{.number = 0, .relations = domains::Relations::none, .work = 40'000, .overrun = finish};
constexpr Rung related{.number = 1, .moving_rounds = 4, .splitting_work = 4'000, .work = 80'000};

constexpr Rung disjunctive(std::uint64_t work) {
  return {.number = 2,
          .disjuncts = 8,
          .moving_rounds = 8,
          .window = 2,
          .recursion = 2,
          .splitting_work = 4'000,
          .work = work};
}

constexpr Rung unrolled(std::uint64_t work) {
  return {.number = 3,
          .unrolled_rounds = static_cast<unsigned>(work / 1000),
          .moving_rounds = 24,
          .window = 3,
          .recursion = 32,
          .splitting_work = work / 16,
          .work = work};
}

constexpr Rung exact(Rung::Strategy strategy, std::uint64_t work) {
  return {.number = highest_rung, .strategy = strategy, .splitting_work = work / 2, .work = work, .overrun = stop};
}

/// With octagons, and with blocks by their allocation sites.
constexpr Rung thorough(Rung rung, std::uint64_t work) {
  rung.relations = domains::Relations::octagons;
  rung.names_blocks = true;
  rung.work = work;
  return rung;
}

/// A short attempt, so that a program which is hard for this rung and easy for another need not wait.
constexpr Rung probe(Rung rung) {
  rung.work /= 8;
  rung.overrun = stop;
  return rung;
}

}  // namespace

std::vector<Rung> ladder(std::optional<unsigned> pinned, std::uint64_t most_work) {
  const auto work = [&](std::uint64_t wanted) { return std::min(wanted, most_work); };
  std::vector<Rung> rungs{probe(plain),
                          probe(related),
                          exact(depth_first, work(20'000)),
                          exact(breadth_first, work(120'000)),
                          probe(thorough(related, work(600'000))),
                          plain,
                          related,
                          thorough(related, work(600'000)),
                          disjunctive(work(300'000)),
                          unrolled(work(400'000))};
  for (const Rung& rung : {exact(breadth_first, 3'000'000), thorough(disjunctive(0), 1'000'000), unrolled(4'000'000),
                           exact(breadth_first, 40'000'000)}) {
    if (rung.work <= most_work) rungs.push_back(rung);
  }
  if (!pinned) return rungs;
  std::erase_if(rungs, [&](const Rung& rung) {
    return rung.number != *pinned || (rung.number <= related.number && rung.overrun == stop);
  });
  // On the highest rung, what is left to widen should come from a short search, since a wide frontier is slow to join.
  rungs[*pinned == highest_rung ? 1 : 0].overrun = finish;
  return rungs;
}

Rung finishing_rung(unsigned number, std::uint64_t work) {
  Rung rung = std::array{plain, related, disjunctive(work), unrolled(work), exact(breadth_first, work)}[number];
  rung.overrun = finish;
  return rung;
}

}  // namespace brainscan::checkers::intervals
