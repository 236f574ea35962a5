// Computes for a while with known values, and only then looks at its input.

uint64_t main() {
  uint64_t* byte;
  uint64_t hash;
  uint64_t i;

  hash = 1;
  i = 0;

  while (i < 50000) {
    hash = hash * 31 + i;
    i = i + 1;
  }

  byte = malloc(8);
  read(0, byte, 1);
  assert(*byte != hash % 251);
  return 0;
}
