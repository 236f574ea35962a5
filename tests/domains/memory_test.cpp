#include "domains/memory.hpp"

#include <boost/test/unit_test.hpp>
#include <map>

#include "tests/support/dice.hpp"

using namespace brainscan;
using domains::Memory;

BOOST_AUTO_TEST_CASE(memories_behave_like_maps_that_are_copied) {
  struct Pair {
    Memory memory{{64, 64}, {7}};
    std::map<ir::Word, ir::Word> map;
  };
  tests::Dice dice{1};
  std::vector<Pair> pairs(6);
  for (int round = 0; round < 3000; ++round) {
    Pair& pair = pairs[dice.below(pairs.size())];
    const Pair& other = pairs[dice.below(pairs.size())];
    if (dice.one_in(10)) pair = Pair{dice.one_in(2) ? other.memory : other.memory.clone(), other.map};
    const ir::Word index = (ir::Word{dice.below(4)} - 1) << dice.below(64) ^ dice.below(3);
    pair.memory.store(index, {pair.map[index] = dice.below(5)});

    const std::vector<ir::Word> unshared = pair.memory.pages_not_shared_with(other.memory);
    for (const auto& [at, word] : pair.map) {
      const ir::Word others = other.map.contains(at) ? other.map.at(at) : 7;
      const bool is_listed = std::ranges::binary_search(unshared, at - at % Memory::page_size);
      if (pair.memory.load(at).word != word || other.memory.load(at).word != others || (word != others && !is_listed)) {
        BOOST_FAIL("round " << round << ", index " << at);
      }
    }
  }
  BOOST_CHECK_GT(pairs[0].map.size(), 50U);
}
