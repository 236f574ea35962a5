#include "checkers/engines/intervals/explorer.hpp"

#include <bit>
#include <boost/container_hash/hash.hpp>

#include "checkers/engines/intervals/cover.hpp"

namespace brainscan::checkers::intervals {
namespace {

using domains::Memory;
using ir::Word;

constexpr std::uint64_t first_stretch = 4096;
/// A fork uses as much fuel as this many edges, so that a loop which forks for ever cannot starve the other paths.
constexpr std::uint64_t fuel_for_a_fork = 16;
constexpr std::size_t most_stored_paths = 30'000;
constexpr std::size_t most_stored_bytes = 16'384;
constexpr std::size_t most_bytes = std::size_t{256} << 20U;
constexpr std::size_t most_compared_paths = 4;

}  // namespace

std::vector<Path> Explorer::run(Path start) {
  const std::uint64_t limit = context_.rung.work + 16 * context_.subject.size;
  context_.arena.most_exact_stores = 256;
  start.fuel = first_stretch;
  arrive(std::move(start));
  const Executor::Pauses pauses{duties_.observed != nullptr ? duties_.observed->data() : nullptr};
  while (!context_.has_given_up() && context_.arena.work < limit && has_room()) {
    if (now_.empty() && later_.empty()) break;
    if (now_.empty()) {
      now_.push_back(std::move(later_.front()));
      later_.pop_front();
    }
    Path path = std::move(now_.back());
    now_.pop_back();
    for (Path& next : executor_.advance(std::move(path), pauses)) arrive(std::move(next));
  }
  std::ranges::move(later_, std::back_inserter(now_));
  return std::move(now_);
}

/// By an estimate, which unlike the process's size is the same on every run.
bool Explorer::has_room() const {
  const std::size_t bytes_for_a_path = 1500 + context_.subject.system.variables.size() * sizeof(domains::Value);
  const std::size_t paths = now_.size() + later_.size() + stored_paths_;
  const std::size_t bytes = grown_bytes_ + paths * bytes_for_a_path + context_.arena.bytes() + context_.trail.bytes();
  return bytes < std::min(most_bytes, context_.board.options().memory_limit / 8);
}

void Explorer::arrive(Path path) {
  if (duties_.observed != nullptr && (*duties_.observed)[path.location()] != 0)
    duties_.observations->observe(context_, path);
  if (std::exchange(path.has_forked, false)) path.fuel -= std::min(path.fuel, fuel_for_a_fork);
  const bool has_read = std::exchange(path.has_read, false);
  if (!has_read && path.fuel != 0) return now_.push_back(std::move(path));

  path.stretches = has_read ? 0 : path.stretches + 1;
  path.fuel = std::min(first_stretch << std::min(path.stretches, 16U), longest_stretch);
  // Each stored copy of a long concrete run would keep a copy of the memory that it has changed, so store ever fewer.
  if (has_read || std::has_single_bit(path.stretches)) {
    const std::size_t bytes = has_read ? path.bytes : bytes_in(path.machine);
    grown_bytes_ += bytes - std::min(bytes, std::exchange(path.bytes, bytes));
    if ((has_read || bytes < most_stored_bytes) && (!tidy(context_, path) || !is_new(path))) return;
  }
  if (has_read && context_.rung.strategy == Rung::Strategy::narrowest_first) return now_.push_back(std::move(path));
  later_.push_back(std::move(path));
}

bool Explorer::is_new(const Path& path) {
  const std::size_t key = hash(path.machine);
  if (const auto found = seen_.find(key); found != seen_.end()) {
    for (const Path& old : found->second) {
      const bool is_comparable = old.location() == path.location() && old.machine.calls == path.machine.calls &&
                                 old.has_lost_calls == path.has_lost_calls;
      if (is_comparable && covers(context_, old, path)) return false;
    }
  }
  if (stored_paths_ == most_stored_paths) return true;
  std::vector<Path>& alike = seen_[key];
  if (alike.size() < most_compared_paths) {
    alike.push_back(path);
    ++stored_paths_;
  } else {
    // The first ones are the most general, so they stay.
    alike.back() = path;
  }
  context_.arena.work += 10;
  return true;
}

/// Of all that is concrete, and of where the terms are.
std::size_t Explorer::hash(const State& state) {
  std::size_t seed = boost::hash_range(state.calls.begin(), state.calls.end());
  const auto add = [&](Word word) { seed = (std::rotl(seed, 23) ^ word) * 0x9E3779B97F4A7C15U; };
  const auto add_value = [&](domains::Value value) { add(value.shadow ? ~Word{0} : value.word); };
  add(state.location);
  std::ranges::for_each(state.values, add_value);
  for (const Memory& memory : state.arrays) {
    memory.for_each_page(0, ~Word{0}, [&](const Memory::Page& page) {
      for (Word i = 0; i < Memory::page_size; ++i) {
        if (page.at(i) == memory.background) continue;
        add(page.first + i);
        add_value(page.at(i));
      }
      context_.arena.work += 2;
    });
  }
  return seed ^ (seed >> 32U);
}

}  // namespace brainscan::checkers::intervals
