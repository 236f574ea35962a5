#undef assert
#ifdef NDEBUG
#define assert(e) ((void) 0)
#endif
#define static_assert _Static_assert
