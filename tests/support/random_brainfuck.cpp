#include "tests/support/dice.hpp"
#include "tests/support/random_programs.hpp"

namespace brainscan::tests {
namespace {

std::string moves(int distance) {
  return std::string(static_cast<std::size_t>(std::abs(distance)), distance < 0 ? '<' : '>');
}

std::string change(Dice& dice) {
  const char symbol = dice.one_in(2) ? '+' : '-';
  std::string run(1 + dice.below(dice.one_in(4) ? 6 : 2), symbol);
  return run;
}

std::string piece(Dice& dice, unsigned depth);

/// Leaves the cursor where it was, if its pieces do.
std::string balanced_loop(Dice& dice, unsigned depth) {
  std::string body;
  for (std::size_t count = dice.below(3); count > 0; --count) {
    const int distance = static_cast<int>(dice.below(5)) - 1;
    body += moves(distance) + (dice.one_in(2) ? change(dice) : piece(dice, depth + 1));
    body += moves(-distance);
  }
  const std::string counting = dice.pick({"-", "-", "-", "-", "+", "--", "---", "[-]", "[-]", ","});
  return "[" + (dice.one_in(2) ? counting + body : body + counting) + "]";
}

std::string piece(Dice& dice, unsigned depth) {
  switch (dice.below(depth < 3 ? 14 : 9)) {
    case 0:
    case 1: return change(dice);
    case 2: return dice.pick({">", ">", ">>", "<"});
    case 3: return dice.pick({",", ">,", ".", ",>,<"});
    case 4: return dice.pick({"!", "[!-]", "[[-]!]", ">+<[>-]>[<!>->]<<"});
    case 5: return dice.pick({"[-]", "[->+<]", "[->+>+<<]>>[-<<+>>]<<", "[-<+>]", "[[-]>+<]"});
    case 6:
      return depth > 0 || dice.one_in(2) ? "[-]+"
                                         : dice.pick({"[>]", "[<]", "[>,]", "[>+>,]<<", "[<<]", "[>+]", "[.,]"});
    case 7: return "[->-<]";
    case 8: return depth == 0 ? "," : change(dice);
    case 9: {
      const std::string first = piece(dice, depth + 1);
      return "[" + first + piece(dice, depth + 1) + "]";
    }
    default: return balanced_loop(dice, depth);
  }
}

}  // namespace

std::string random_brainfuck(std::uint64_t seed) {
  Dice dice{seed};
  std::string program = dice.pick({"", ",", ">,", ">>,", ">+++>,<"});
  for (std::size_t count = 1 + dice.below(7); count > 0; --count) program += piece(dice, 0);
  return program + dice.pick({"", "!", "[[-]!]", ">[[-]!]"});
}

}  // namespace brainscan::tests
