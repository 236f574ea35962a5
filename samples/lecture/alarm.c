// The last bit of x * (x + 1) is 0 for every x, because one of the two is even.
// No set of values for x shows that: it takes the relation between the factors.

uint64_t main() {
  uint64_t* x;

  x = malloc(8);
  read(0, x, 8);

  assert(*x * (*x + 1) % 2 == 0);
  return 0;
}
