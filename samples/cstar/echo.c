// Prints its arguments, one to a line. This is plain C*, so a character has to be cut out of its word.

uint64_t character_at(uint64_t* text, uint64_t index) {
  uint64_t word;

  word = *(text + index / 8);

  while (index % 8 > 0) {
    word = word / 256;
    index = index - 1;
  }

  return word % 256;
}

uint64_t length_of(uint64_t* text) {
  uint64_t length;

  length = 0;

  while (character_at(text, length) != 0)
    length = length + 1;

  return length;
}

uint64_t main(uint64_t argc, uint64_t* argv) {
  uint64_t* argument;

  while (argc > 1) {
    argc = argc - 1;
    argv = argv + 1;
    argument = (uint64_t*) *argv;

    write(1, argument, length_of(argument));
    write(1, "\n", 1);
  }

  return 0;
}
