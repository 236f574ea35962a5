#include "checkers/engines/intervals/ladder.hpp"

#include "checkers/engines/intervals/intervals.hpp"

namespace brainscan::checkers::intervals {
namespace {

using enum Rung::Strategy;
using enum Rung::Overrun;

constexpr Rung plain{.number = 0, .is_relational = false, .work = 40'000, .overrun = finish};
constexpr Rung related{.number = 1, .drifts = 4, .splitting_work = 4'000, .work = 80'000};

constexpr Rung apart(std::uint64_t work) {
  return {.number = 2, .width = 8, .drifts = 8, .window = 2, .recursion = 2, .splitting_work = 4'000, .work = work};
}

constexpr Rung probe(Rung rung) {
  rung.work /= 8;
  rung.overrun = stop;
  return rung;
}

constexpr Rung unrolled(std::uint64_t work) {
  return {.number = 3,
          .unrolled_rounds = static_cast<unsigned>(work / 1000),
          .drifts = 24,
          .window = 3,
          .recursion = 32,
          .splitting_work = work / 16,
          .work = work};
}

constexpr Rung exact(Rung::Strategy strategy, std::uint64_t work) {
  return {.number = highest_rung, .strategy = strategy, .splitting_work = work / 2, .work = work, .overrun = stop};
}

}  // namespace

std::vector<Rung> ladder(std::optional<unsigned> pinned, std::uint64_t most_work) {
  const auto work = [&](std::uint64_t wanted) { return std::min(wanted, most_work); };
  std::vector<Rung> rungs{probe(plain),
                          probe(related),
                          exact(narrowest_first, work(20'000)),
                          exact(shortest_first, work(120'000)),
                          plain,
                          related,
                          apart(work(300'000)),
                          unrolled(work(400'000))};
  for (const Rung& rung : {exact(narrowest_first, 500'000), exact(shortest_first, 3'000'000), unrolled(4'000'000),
                           exact(shortest_first, 40'000'000)}) {
    if (rung.work <= most_work) rungs.push_back(rung);
  }
  if (!pinned) return rungs;
  std::erase_if(rungs, [&](const Rung& rung) {
    return rung.number != *pinned || (rung.number <= related.number && rung.overrun == stop);
  });
  if (*pinned == highest_rung) {
    // A wide frontier is slow to merge, so what is left to widen should come from a short search.
    rungs[1].overrun = finish;
  } else {
    rungs.front().overrun = finish;
  }
  return rungs;
}

Rung describing_rung(unsigned number, std::uint64_t most_work) {
  const std::uint64_t work = std::min<std::uint64_t>(1'000'000, most_work);
  Rung rung = std::array{plain, related, apart(work), unrolled(work), exact(shortest_first, work)}[number];
  rung.overrun = finish;
  return rung;
}

}  // namespace brainscan::checkers::intervals
