typedef unsigned long size_t;
typedef long ptrdiff_t;
#define NULL ((void*) 0)
#define offsetof(type, member) ((unsigned long) &((type*) 0)->member)
