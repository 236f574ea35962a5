// A stack of digits, written with the course's extensions. A digit is pushed, and '+' adds the two on top.
// One of the two tests of the stack's size is off by one.

struct stack {
  uint64_t size;
  uint64_t* items;
};

void push(struct stack* s, uint64_t item) {
  s->items[s->size] = item;
  s->size = s->size + 1;
}

uint64_t pop(struct stack* s) {
  s->size = s->size - 1;
  return s->items[s->size];
}

uint64_t main() {
  struct stack* s = malloc(sizeof(struct stack));
  uint64_t* c = malloc(8);
  s->items = malloc(3 * 8);

  for (uint64_t i = 0; i < 6 && read(0, c, 1) == 1; i = i + 1) {
    if (*c == '\n')
      break;
    if (*c >= '0' && *c <= '9' && s->size <= 3)
      push(s, *c & 0xF);
    else if (*c == '+' && s->size >= 2)
      push(s, pop(s) + pop(s));
  }
  return 0;
}
