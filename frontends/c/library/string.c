// <string.h>, <ctype.h> and <stdlib.h>. A procedure is inlined at each call, takes no step, and has its faults reported
// at the user's call. A parameter that is given a constant is that constant. Names that start with two underscores and
// are not defined here are the intrinsics of typing/calls.cpp.

int __is_digit(int c) { return c >= '0' && c <= '9'; }
int __is_upper(int c) { return c >= 'A' && c <= 'Z'; }
int __is_lower(int c) { return c >= 'a' && c <= 'z'; }
int __is_alpha(int c) { return __is_upper(c) || __is_lower(c); }
int __is_xdigit(int c) { return __is_digit(c) || (c >= 'a' && c <= 'f') || (c >= 'A' && c <= 'F'); }
int __is_space(int c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

// The results are glibc's.
int __in_class(int c, int is_member, int bit) { return __check_character(c), is_member ? bit : 0; }
int isdigit(int c) { return __in_class(c, __is_digit(c), 2048); }
int isupper(int c) { return __in_class(c, __is_upper(c), 256); }
int islower(int c) { return __in_class(c, __is_lower(c), 512); }
int isalpha(int c) { return __in_class(c, __is_alpha(c), 1024); }
int isalnum(int c) { return __in_class(c, __is_alpha(c) || __is_digit(c), 8); }
int isxdigit(int c) { return __in_class(c, __is_xdigit(c), 4096); }
int isspace(int c) { return __in_class(c, __is_space(c), 8192); }
int isblank(int c) { return __in_class(c, c == ' ' || c == '\t', 1); }
int isprint(int c) { return __in_class(c, c >= ' ' && c <= '~', 16384); }
int isgraph(int c) { return __in_class(c, c > ' ' && c <= '~', 32768); }
int ispunct(int c) { return __in_class(c, c > ' ' && c <= '~' && !__is_alpha(c) && !__is_digit(c), 4); }
int iscntrl(int c) { return __in_class(c, (c >= 0 && c < ' ') || c == 127, 2); }
int isascii(int c) { return c >= 0 && c <= 127; }
int __as_letter(int c) { return c >= -128 && c < -1 ? c + 256U : c; }
int tolower(int c) { return __is_upper(c) ? c + 32U : __as_letter(c); }
int toupper(int c) { return __is_lower(c) ? c - 32U : __as_letter(c); }

int abs(int n) { return n < 0 ? -n : n; }
long labs(long n) { return n < 0 ? -n : n; }
long long llabs(long long n) { return n < 0 ? -n : n; }

unsigned long strlen(const char* s) {
  if (__literal_length(s) >= 0) return __literal_length(s);
  unsigned long n = 0;
  while (s[n]) n++;
  return n;
}

unsigned long strnlen(const char* s, unsigned long most) {
  unsigned long n = 0;
  while (n < most && s[n]) n++;
  return n;
}

int __difference(char a, char b) { return (unsigned char) a - (unsigned char) b; }

int strcmp(const char* a, const char* b) {
  unsigned long i = 0;
  while (a[i] == b[i] && a[i]) i++;
  return __difference(a[i], b[i]);
}

int strncmp(const char* a, const char* b, unsigned long n) {
  for (unsigned long i = 0; i < n; i++) {
    if (a[i] != b[i] || !a[i]) return __difference(a[i], b[i]);
  }
  return 0;
}

int strcasecmp(const char* a, const char* b) {
  unsigned long i = 0;
  while (tolower(a[i]) == tolower(b[i]) && a[i]) i++;
  return __difference(tolower(a[i]), tolower(b[i]));
}

int strncasecmp(const char* a, const char* b, unsigned long n) {
  for (unsigned long i = 0; i < n; i++) {
    if (tolower(a[i]) != tolower(b[i]) || !a[i]) return __difference(tolower(a[i]), tolower(b[i]));
  }
  return 0;
}

int memcmp(const char* a, const char* b, unsigned long n) {
  __check_buffer(a, n);
  __check_buffer(b, n);
  for (unsigned long i = 0; i < n; i++) {
    if (a[i] != b[i]) return __difference(a[i], b[i]);
  }
  return 0;
}

void* memset(void* to, int byte, unsigned long n) {
  __fill(to, byte, n);
  return to;
}

void* memcpy(void* to, const void* from, unsigned long n) {
  __copy(to, from, n);
  return to;
}

void* memmove(void* to, const void* from, unsigned long n) {
  __move(to, from, n);
  return to;
}

char* strcpy(char* to, const char* from) {
  __copy(to, from, strlen(from) + 1);
  return to;
}

char* strncpy(char* to, const char* from, unsigned long n) {
  unsigned long length = strnlen(from, n);
  __copy(to, from, length);
  __fill(to + length, 0, n - length);
  return to;
}

char* strcat(char* to, const char* from) {
  strcpy(to + strlen(to), from);
  return to;
}

char* strncat(char* to, const char* from, unsigned long n) {
  unsigned long end = strlen(to), length = strnlen(from, n);
  __copy(to + end, from, length);
  to[end + length] = 0;
  return to;
}

char* strchr(const char* s, int c) {
  for (unsigned long i = 0;; i++) {
    if (s[i] == (char) c) return s + i;
    if (!s[i]) return 0;
  }
}

char* strrchr(const char* s, int c) {
  for (unsigned long i = strlen(s);; i--) {
    if (s[i] == (char) c) return s + i;
    if (i == 0) return 0;
  }
}

char* memchr(const char* s, int c, unsigned long n) {
  for (unsigned long i = 0; i < n; i++) {
    if (s[i] == (char) c) return s + i;
  }
  return 0;
}

char* strstr(const char* s, const char* part) {
  unsigned long length = strlen(part);
  if (length == 0) return s[0], s;
  for (unsigned long i = 0;; i++) {
    if (strncmp(s + i, part, length) == 0) return s + i;
    if (!s[i]) return 0;
  }
}

unsigned long __span(const char* s, const char* set, int is_in_set) {
  unsigned long n = 0;
  while (s[n] && (strchr(set, s[n]) != 0) == is_in_set) n++;
  return n;
}

unsigned long strspn(const char* s, const char* set) { return __span(s, set, 1); }
unsigned long strcspn(const char* s, const char* set) { return __span(s, set, 0); }

char* strpbrk(const char* s, const char* set) {
  const char* found = s + strcspn(s, set);
  return *found ? found : 0;
}

char* __rest_of_tokens;

char* strtok(char* text, const char* separators) {
  char* token = text ? text : __rest_of_tokens;
  token += strspn(token, separators);
  __rest_of_tokens = token + strcspn(token, separators);
  if (!*token) return 0;
  if (*__rest_of_tokens) *__rest_of_tokens++ = 0;
  return token;
}

void* malloc(unsigned long n) { return __allocate(n); }

void* calloc(unsigned long count, unsigned long size) {
  return __allocate_zeros(size != 0 && count > -1UL / size ? -1UL : count * size);
}

void free(void* block) {
  __check_allocated(block);
  __release(block);
}

void* realloc(void* block, unsigned long n) {
  if (!block) return __allocate(n);
  __check_allocated(block);
  void* moved = 0;
  if (n != 0) {
    moved = __allocate(n);
    if (!moved) return 0;
    __copy_blocks(moved, block, n < __size_of_block(block) ? n : __size_of_block(block));
  }
  __release(block);
  return moved;
}

char* strdup(const char* s) {
  unsigned long n = strlen(s) + 1;
  char* copy = __allocate(n);
  __copy_blocks(copy, s, n);
  return copy;
}

char* strndup(const char* s, unsigned long most) {
  unsigned long n = strnlen(s, most);
  char* copy = __allocate(n + 1);
  __copy_blocks(copy, s, n);
  copy[n] = 0;
  return copy;
}

// The value of a digit in any base, or 36.
unsigned __digit(int c) { return __is_digit(c) ? c - 48U : __is_alpha(c) ? tolower(c) - 87U : 36; }

// With one more digit. A number that has grown too large stays at the greatest word, and `__is_too_large` is set.
int __is_too_large;

unsigned long __with_digit(unsigned long magnitude, unsigned base, unsigned digit) {
  if (magnitude <= (-1UL - digit) / base) return magnitude * base + digit;
  __is_too_large = 1;
  return -1UL;
}

// As `strtol` and `strtoul` do it: a number out of range becomes the nearest one in range.
unsigned long __with_sign(unsigned long magnitude, int is_negative, int is_signed) {
  if (is_signed && magnitude > 0x7FFFFFFFFFFFFFFF) return 0x7FFFFFFFFFFFFFFFUL + is_negative;
  return is_negative && !__is_too_large ? -magnitude : magnitude;
}

unsigned long __parse(const char* s, char** end, unsigned given_base, int is_signed) {
  if (given_base == 1 || given_base > 36) return 0;
  unsigned long i = 0, magnitude = 0;
  while (__is_space(s[i])) i++;
  int is_negative = s[i] == '-';
  if (is_negative || s[i] == '+') i++;
  unsigned base = given_base != 0 ? given_base : s[i] == '0' ? 8 : 10;
  if ((given_base == 0 || given_base == 16) && s[i] == '0' && tolower(s[i + 1]) == 'x' && __is_xdigit(s[i + 2])) {
    base = 16;
    i += 2;
  }
  unsigned long first = i;
  for (__is_too_large = 0; __digit(s[i]) < base; i++) magnitude = __with_digit(magnitude, base, __digit(s[i]));
  if (end) *end = i == first ? s : s + i;
  return __with_sign(magnitude, is_negative, is_signed);
}

long strtol(const char* s, char** end, int base) { return __parse(s, end, base, 1); }
long long strtoll(const char* s, char** end, int base) { return __parse(s, end, base, 1); }
unsigned long strtoul(const char* s, char** end, int base) { return __parse(s, end, base, 0); }
unsigned long long strtoull(const char* s, char** end, int base) { return __parse(s, end, base, 0); }
int atoi(const char* s) { return __parse(s, 0, 10, 1); }
long atol(const char* s) { return __parse(s, 0, 10, 1); }
long long atoll(const char* s) { return __parse(s, 0, 10, 1); }
