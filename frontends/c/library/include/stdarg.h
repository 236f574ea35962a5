typedef unsigned long* va_list[1];
#define va_start(list, last) ((void) ((list)[0] = __extra_arguments()))
#define va_arg(list, type) ((type) *(list)[0]++)
#define va_copy(to, from) ((void) ((to)[0] = (from)[0]))
#define va_end(list) ((void) 0)
