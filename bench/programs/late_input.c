// Computes for about 10^8 steps, and only then looks at its input.

uint64_t main() {
  uint64_t* table;
  uint64_t* byte;
  uint64_t state;
  uint64_t i;

  table = malloc(1024 * sizeof(uint64_t));
  state = 1;
  i = 0;
  while (i < 25000000) {
    state = state * 6364136223846793005 + *(table + i % 1024);
    *(table + state / 4294967296 % 1024) = state + i;
    i = i + 1;
  }

  byte = malloc(8);
  read(0, byte, 1);
  return *byte == state % 255 + 1;
}
