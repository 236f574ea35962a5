// input:
#include <limits.h>
#include <stdio.h>

int main(void) {
  const long numbers[] = {0, 1, -1, 42, -300, 65536, INT_MIN, LONG_MAX, LONG_MIN};
  for (int i = 0; i < 9; i++) {
    const long wide = numbers[i];
    const int n = wide;
    printf("%d|%5d|%-5d|%05d|%+d|% d|%.3d|%8.3d|%.0d|%i|%-+7d|%hhd|%hu|", n, n, n, n, n, n, n, n, n, n, n, n, n);
    printf("%u|%x|%#X|%#o|%#.0o|%#010x|%o|%*d|%.*d|", n, n, n, n, n, n, n, i - 4, n, i - 4, n);
    printf(" is %d long\n", printf("%ld|%lu|%llx|%020ld|%zu", wide, wide, (long long) wide, wide, wide));
  }
  printf("%c|%3c|%-3c|%s|%6s|%-6s|%.2s|%*.*s|100%%\n", 'a', 'b', 'c', "str", "str", "str", "str", 4, 1, "str");
  char text[8];
  printf("%d ", snprintf(text, sizeof text, "%s=%d", "name", 12345));
  printf(text);
  printf(" %d %d ", sprintf(text, "%03x%%%%", 255), snprintf(NULL, 0, "%d", -10));
  printf(text);
  printf(text[0] ? " yes\n" : " no\n");
  printf(text[0] ? "%p %8p\n" : "%p\n", NULL, (void*) 255);
  return puts("end");
}
