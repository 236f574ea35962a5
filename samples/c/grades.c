// Counts how many scores fall into each tenth of the scale. A perfect score has no tenth.

#include <stdio.h>

#define TENTHS 10

int main(void) {
  int counts[TENTHS] = {0};
  int points;
  while (scanf("%d", &points) == 1) {
    if (points < 0 || points > 100) continue;
    counts[points / 10]++;
  }
  for (int tenth = 0; tenth < TENTHS; tenth++) printf("%3d%%: %d\n", tenth * 10, counts[tenth]);
  return 0;
}
