// A lock with 40 switches. Each input byte sets one, and one setting in 2^40 fails.

uint64_t main() {
  uint64_t* byte;
  uint64_t setting;
  uint64_t i;

  byte = malloc(8);
  setting = 0;
  i = 0;

  while (i < 40) {
    read(0, byte, 1);
    setting = setting * 2;
    if (*byte > 'm')
      setting = setting + 1;
    i = i + 1;
  }

  assert(setting != 718281828459);
  return 0;
}
