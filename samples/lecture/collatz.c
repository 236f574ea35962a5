// Halve an even number, triple an odd one and add 1. Collatz conjectured that this always leads to 1.
// The program fails if a 32-bit number above 4 comes back to itself instead.

uint64_t main() {
  uint64_t* start;
  uint64_t n;

  start = malloc(8);
  read(0, start, 4);
  n = *start;

  while (n > 4) {
    if (n % 2 == 0)
      n = n / 2;
    else
      n = 3 * n + 1;
    assert(n != *start);
  }

  return 0;
}
