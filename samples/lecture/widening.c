// A rumour triples its audience each day, for up to four days: 1, 3, 9, 27, 81.

uint64_t main() {
  uint64_t* byte;
  uint64_t days;
  uint64_t audience;

  byte = malloc(8);
  read(0, byte, 1);
  days = *byte % 5;
  audience = 1;

  while (days > 0) {
    audience = audience * 3;
    days = days - 1;
  }

  assert(audience < 100);
  return 0;
}
