#define __STDC_VERSION__ 201710L
#define __GNUC__ 12
#define __x86_64__ 1
#define __linux__ 1
#define __unix__ 1
#define __LP64__ 1
#define __CHAR_BIT__ 8
#define __INT_MAX__ 2147483647
#define __LONG_MAX__ 9223372036854775807L
#define __SIZE_TYPE__ unsigned long
#define __SIZEOF_INT__ 4
#define __SIZEOF_LONG__ 8
#define __SIZEOF_POINTER__ 8
#define __ORDER_LITTLE_ENDIAN__ 1234
#define __ORDER_BIG_ENDIAN__ 4321
#define __BYTE_ORDER__ 1234
#define __builtin_expect(e, expected) ((long) (e))
#define __STDC_HOSTED__ 1
#define __amd64__ 1
#define __linux 1
#define __unix 1
#define _LP64 1
#define linux 1
#define unix 1
#define __WORDSIZE 64
