/* Gives a C* program the same input and the same checks under CBMC as under brainscan. It suits programs that read one
   byte at a time into a cleared word, as those in tests/cases/cstar do. */

typedef unsigned long uint64_t;

void* malloc(unsigned long size);
_Bool nondet_has_byte(void);
unsigned char nondet_byte(void);

static uint64_t read(uint64_t descriptor, uint64_t* word, uint64_t length) {
  static _Bool is_open = 1;
  is_open = is_open && nondet_has_byte();
  if (is_open) *word = nondet_byte();
  return is_open;
}

static void checked_exit(uint64_t code) {
  __CPROVER_assert(code == 0, "the exit code is 0");
  __CPROVER_assume(0);
}

uint64_t checked_main();
int main() { checked_exit(checked_main()); }

#define exit checked_exit
#define main checked_main
