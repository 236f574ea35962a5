// Counts down from 500, and shares the input byte among what is left.
// In the last round nothing is left, whatever the input is.

uint64_t main() {
  uint64_t* byte;
  uint64_t left;
  uint64_t share;

  byte = malloc(8);
  read(0, byte, 1);
  left = 500;

  while (left > 0) {
    left = left - 1;
    share = *byte / left;
  }

  return 0;
}
