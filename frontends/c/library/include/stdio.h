#include <stddef.h>
typedef long ssize_t;
typedef struct __file FILE;
#define stdin ((struct __file*) 1)
#define stdout ((struct __file*) 2)
#define stderr ((struct __file*) 3)
#define EOF (-1)
#define BUFSIZ 8192
