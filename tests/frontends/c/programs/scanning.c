// input:
// input: 1 2 3 4 5 6 7 8 9 10 11 12 13
// input:   -12|+7,8 word|x 0x1F 017 12345 abc-def rest of line|99
// input: 12-5 , 8 toolongword y ff -0x10 1 2 b|
// input: -
// input: - 5
// input: x
// input: 4294967297 99999999999999999999,-1 w c 0 0 -1 ]
// input: 7 8;9
// input: 5 6,
#include <stdio.h>

int main(void) {
  int a = 0, b[2] = {0}, c = 0;
  unsigned hex = 0;
  long wide = 0;
  short small = 0;
  char word[6] = "", set[20] = "", letter = '?';
  printf("%d ", scanf("%d", &a));
  printf("%d ", scanf("%ld,%hd", &wide, &small));
  printf("%d ", scanf("%5s %c", word, &letter));
  printf("%d ", scanf("%x%i", &hex, b + 1));
  printf("%d ", scanf("%2d%*d %19[a-c-]", &b[0], set));
  printf("%d ", scanf("%*[^\n]"));
  printf("%d ", fscanf(stdin, "%d\n", &c));
  printf("%d %d %d %d %u %ld %d %s %s %c %d\n", a, b[0], b[1], c, hex, wide, small, word, set, letter, getchar());
  printf("%d ", sscanf("10% of 20", "%d%% of %d %d", &a, &c, b));
  printf("%d %d %d\n", a, c, sscanf("", "%d", &a));
}
