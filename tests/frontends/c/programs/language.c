// input:
#include <limits.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SHOW(e) printf("%s = %lld\n", #e, (long long) (e))
#define JOIN(a, b) a##b
#define TEXT(x) #x
#define VALUE_AS_TEXT(x) TEXT(x)
#define SAY(format, ...) printf(format, ##__VA_ARGS__)
#define LIMIT 3
#undef LIMIT
#define LIMIT \
  4
#if LIMIT * 2 > 7 && defined(INT_MAX) && !defined UNKNOWN && 'a' == 97
#define CHOSEN 1
#elif 1
#error it's not this one
#else
#define CHOSEN 2
#endif

#if 0x10 > -1 && '\377' < 0 && (1 < 2) - 2 < 0 && -1 > 1U && (0 ? 1 / 0 : -7 / 2) == -3 && __STDC_VERSION__ >= 201112L
#define SIGNS 1
#endif

typedef enum { red, green = 5, blue } Colour;
enum sign { minus = -1, plus = 1 };
typedef struct point { short x; long y; char name[3]; } Point;
typedef int Row[3];
struct list { struct list* next; int value; };
struct text { int length; char bytes[]; };
struct big { int numbers[40]; char last; Point points[2]; };
_Static_assert(sizeof(Point) == 24, "padding");

extern int counter;
int counter;
int counter = 3;
static const char* const names[] = {"zero", "one" "!", [3] = "three"};
int table[][2] = {1, 2, {3}, 5}, *second = &table[1][0] + 1;
Point origin = {.name = "ab", .x = -2}, *where = &origin;
char greeting[] = "hi\x21\0\101", exact[2] = "ok";

old(a, b) char* b;
{ return a + *b; }

static inline __attribute__((unused)) int next(void) {
  static int calls = 10;
  return calls++;
}

Point moved(Point point, int by) {
  point.x += by;
  return point;
}

long sum(int count, ...) {
  va_list list;
  va_start(list, count);
  long total = *va_arg(list, char*);
  while (count--) total += va_arg(list, int);
  va_end(list);
  return total;
}

int trace(int n, int matrix[n][n]) {
  int total = sizeof *matrix;
  for (int i = 0; i < n; ++i) total += matrix[i][i];
  return total;
}

int depth(int n) {
  int own[2] = {n}, *first = own;
  if (n > 0) own[1] = depth(n - 1);
  return *first + own[1];
}

void insert(struct list** link, int value) {
  while (*link && (*link)->value < value) link = &(*link)->next;
  struct list* node = malloc(sizeof *node);
  *node = (struct list){*link, value};
  *link = node;
}

void duff(char* to, const char* from, int count) {
  int rounds = (count + 2) / 3;
  switch (count % 3) {
    case 0: do { *to++ = *from++;
    case 2: *to++ = *from++;
    case 1: *to++ = *from++;
    } while (--rounds > 0);
  }
}

void swap(void* a, void* b, size_t size) {
  for (unsigned char *x = a, *y = b, kept; size--; x++, y++) kept = *x, *x = *y, *y = kept;
}

int shadowed(void) {
  static int counter = 100;
  { extern int counter; counter++; }
  typedef struct link Link;
  struct link { Link* next; char name[4]; int pair[2]; };
  Link link = {.name = "abc", .pair = {1, 2}, .name = "x", .pair = {3}};
  int n = 2, i = 0, rows[n][n];
  n = sizeof rows[i++];
  return counter + link.name[2] + link.pair[1] + i + SIGNS;
}

int main(void) {
  SHOW(shadowed());
  SHOW(CHOSEN + JOIN(LIM, IT) + __LINE__);
  SAY(VALUE_AS_TEXT(LIMIT + "\n") "\n");
  SAY("%s %d\n", __func__, blue);
  SHOW(-1 < 1U); SHOW(-1L < 1U); SHOW(-1LL < 1UL); SHOW((Colour) -1 > 0); SHOW((enum sign) -1 > 0);
  SHOW(-7 / 2); SHOW(-7 % 2); SHOW(-7 >> 1); SHOW((char) 200); SHOW((bool) 256); SHOW('\xff'); SHOW(0xFFFFFFFF + 1);
  SHOW(sizeof 2147483648); SHOW(sizeof 'a'); SHOW(sizeof "abc"); SHOW(sizeof(Row[2])); SHOW(sizeof(int (*)[9]));
  SHOW(offsetof(struct big, points[1].y)); SHOW(_Alignof(Point)); SHOW(sizeof(struct text)); SHOW(sizeof next());
  SHOW(INT64_MIN); SHOW(UINT32_C(7) - 8); SHOW(LONG_MAX); SHOW(1 ? -1 : 1U); SHOW(0b101 + 017);
  SHOW(sizeof names + sizeof table + sizeof greeting); SHOW(*second); SHOW(where->name[1]); SHOW(greeting[4] + exact[1]);
  SHOW(old(1, "a") + later(2)); SHOW(next()); SHOW(next()); SHOW(counter <<= 2); SHOW(names[2] == NULL);
  SHOW(moved(moved(origin, 3), 4).x + origin.x); SHOW(sum(2, "a", -5, 7)); SHOW(depth(5)); SHOW(1["xy"]);

  int n = 3, square[n][n];
  for (int i = 0; i < n * n; i++) square[i / n][i % n] = i;
  n++;
  SHOW(trace(3, square) + sizeof square); SHOW(&square[2] - square); SHOW(*(*(square + 1) + 2));

  struct list* list = NULL;
  for (int i = 0; i < 5; i++) insert(&list, i * 3 % 5);
  for (struct list* rest; list; list = rest) SAY("%d", list->value), rest = list->next, free(list);

  struct big a = {{[39] = 4}, 'c', {[1].y = 9}}, b;
  b = a;
  a.points[1] = b.points[0];
  SHOW(b.numbers[39] + b.last + b.points[1].y + a.points[1].y); SHOW((n ? a : b).last);
  struct text* text = malloc(sizeof *text + 3);
  memcpy(text->bytes, "xy", 3);
  text = realloc(text, sizeof *text + 30);
  puts(text->bytes);

  char copy[8] = {0};
  duff(copy, "abcdefg", 7);
  puts(copy);
  uint32_t left = 0x01020304, right = 7;
  swap(&left, &right, sizeof left);
  SHOW(((unsigned char*) &right)[1] + left); SHOW(*(int*) (uintptr_t) &n);

  unsigned char small = 255;
  bool flag = false;
  SHOW(small++); SHOW(--small); SHOW(small += 300); SHOW(flag--); SHOW(flag); SHOW(n = small = 257); SHOW((n++, n--, n));
  SHOW(({ int inner = n + 1; inner * 2; }) + n); SHOW(n && next() || next()); SHOW(next()); SHOW(((int[]){4, 5})[n]);
  typedef long n_type;
  { unsigned n_type = 2; SHOW(n_type * n); }
again:
  if (n++ < 3) goto again;
  switch (n) { default: SHOW(n); case 1 + 1: break; case 9: return 1; }
  return n;
}

int later(int x) { return x * 2; }
