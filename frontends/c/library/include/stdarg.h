typedef unsigned long* va_list;
#define va_start(list, last) ((void) ((list) = __extra_arguments()))
#define va_arg(list, type) ((type) *(list)++)
#define va_copy(to, from) ((void) ((to) = (from)))
#define va_end(list) ((void) 0)
