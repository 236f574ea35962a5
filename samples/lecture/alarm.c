// Adding the bits that two numbers share to the bits that either has gives their sum.
// No set of values for each variable shows that: it takes the relation between the two sides.

uint64_t main() {
  uint64_t* x;
  uint64_t* y;

  x = malloc(16);
  y = x + 1;
  read(0, x, 16);

  assert((*x & *y) + (*x | *y) == *x + *y);
  return 0;
}
