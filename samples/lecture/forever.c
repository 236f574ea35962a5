// Adds up the input on a clock face, for as long as there is input.

uint64_t main() {
  uint64_t* byte;
  uint64_t hour;

  byte = malloc(8);
  hour = 0;

  while (read(0, byte, 1) == 1) {
    hour = hour + *byte % 12;
    if (hour >= 12)
      hour = hour - 12;
    assert(hour < 12);
  }

  return 0;
}
