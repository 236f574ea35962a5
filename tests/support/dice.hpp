#pragma once

#include <initializer_list>
#include <random>
#include <string>

namespace brainscan::tests {

/// Seeded choices that are the same with every standard library.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : random_(seed) {}

  /// From 0 to `count - 1`.
  std::size_t below(std::size_t count) { return random_() % count; }
  bool one_in(std::size_t count) { return below(count) == 0; }
  std::string pick(std::initializer_list<std::string_view> choices) {
    return std::string{choices.begin()[below(choices.size())]};
  }

 private:
  std::mt19937_64 random_;
};

}  // namespace brainscan::tests
