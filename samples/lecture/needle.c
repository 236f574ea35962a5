// Fails only if exactly 29 of 32 input bytes are the letters that it expects.

uint64_t main() {
  uint64_t* byte;
  uint64_t matches;
  uint64_t i;

  byte = malloc(8);
  matches = 0;
  i = 0;

  while (i < 32) {
    read(0, byte, 1);
    matches = matches + (*byte * 3 + i == 200 + 4 * i + 1);
    i = i + 1;
  }

  assert(matches != 29);
  return 0;
}
