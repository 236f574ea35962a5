#include "frontends/riscu/initial_stack.hpp"

namespace brainscan::frontends::riscu {
namespace {

using ir::Word;

/// The addresses of strings that lie one below the other, from `top` down. `top` becomes the lowest.
std::vector<Word> stack_up(const std::vector<std::string>& strings, Word& top, unsigned alignment) {
  std::vector<Word> addresses;
  addresses.reserve(strings.size());
  for (const std::string& string : strings) addresses.push_back(top -= round_up(string.size() + 1, alignment));
  return addresses;
}

/// It starts with `argc` if it `has_count`, and with the pointers of `argv`.
Segment filled(Word begin, Word end, const std::vector<std::string>& arguments, const std::vector<Word>& addresses,
               unsigned word_size, bool has_count) {
  Segment stack{Segment::Use::data, begin, end};
  if (has_count) append_word(stack.bytes, arguments.size(), word_size);
  for (const Word address : addresses) append_word(stack.bytes, address, word_size);
  stack.bytes.resize(end - begin);
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    arguments[index].copy(&stack.bytes[addresses[index] - begin], arguments[index].size());
  }
  return stack;
}

InitialStack stack_of_linux(const Image& image, const std::vector<std::string>& arguments) {
  const unsigned word_size = image.width / 8;
  Word top = address_space_size;
  const std::vector<Word> addresses = stack_up(arguments, top, word_size);
  // Zeros end `argv` and the environment. The standard ABI adds an empty auxiliary vector, and aligns to 16 bytes.
  Word begin = top - (arguments.size() + 3) * word_size;
  if (!image.is_selfies) begin = (begin - 2 * word_size) / 16 * 16;
  return {filled(begin, address_space_size, arguments, addresses, word_size, true)};
}

InitialStack stack_of_rars(Word usual_sp, const std::vector<std::string>& arguments) {
  if (arguments.empty()) return {{Segment::Use::data, usual_sp, usual_sp}};
  constexpr Word end = 0x7FFFFFFD;
  Word top = end;
  const std::vector<Word> addresses = stack_up(arguments, top, 1);
  const Word null_pointer = top - 1 < usual_sp ? (top - 1) / 4 * 4 - 4 : usual_sp;
  const Word argv = null_pointer - 4 * arguments.size();
  return {filled(argv - 4, end, arguments, addresses, 4, true), arguments.size(), argv};
}

InitialStack stack_of_venus(const Image& image, const std::vector<std::string>& arguments) {
  const Word end = image.platform->stack_pointer;
  Word top = end;
  const std::vector<Word> addresses = stack_up(arguments, top, 1);
  const Word argv = top - top % (image.width / 8) - 4 * (arguments.size() + 1);
  return {filled(argv, end, arguments, addresses, 4, false), arguments.size(), argv};
}

}  // namespace

InitialStack initial_stack(const Image& image, const Source& source) {
  if (image.platform->is_rars()) return stack_of_rars(image.platform->stack_pointer, source.arguments);
  // Selfie's emulator marks each level of emulation with "> " before the program's name.
  std::vector<std::string> arguments{(image.is_selfies ? "> " : "") + source.files.front().name};
  arguments.insert(arguments.end(), source.arguments.begin(), source.arguments.end());
  return image.platform->is_venus() ? stack_of_venus(image, arguments) : stack_of_linux(image, arguments);
}

}  // namespace brainscan::frontends::riscu
