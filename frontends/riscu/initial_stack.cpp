#include "frontends/riscu/initial_stack.hpp"

namespace brainscan::frontends::riscu {

Segment initial_stack(const Image& image, const Source& source) {
  const unsigned word_size = image.width / 8;
  // Selfie's emulator marks each level of emulation with "> " before the program's name.
  std::vector<std::string> arguments{(image.is_selfies ? "> " : "") + source.files.front().name};
  arguments.insert(arguments.end(), source.arguments.begin(), source.arguments.end());

  std::vector<ir::Word> words{arguments.size()};
  ir::Word strings = address_space_size;
  for (const std::string& argument : arguments) {
    strings -= round_up(argument.size() + 1, word_size);
    words.push_back(strings);
  }
  // Zeros end `argv` and the environment. The standard ABI adds an empty auxiliary vector, and aligns to 16 bytes.
  ir::Word begin = strings - (words.size() + 2) * word_size;
  if (!image.is_selfies) begin = (begin - 2 * word_size) / 16 * 16;

  Segment stack{Segment::Use::data, begin, address_space_size};
  for (const ir::Word word : words) append_word(stack.bytes, word, word_size);
  stack.bytes.resize(stack.end - stack.begin);
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    arguments[index].copy(&stack.bytes[words[index + 1] - begin], arguments[index].size());
  }
  return stack;
}

}  // namespace brainscan::frontends::riscu
