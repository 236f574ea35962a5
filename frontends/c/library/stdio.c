// <stdio.h> and <unistd.h>, under the rules at the top of string.c. typing/formats.cpp turns `printf`, `scanf` and their
// relatives into calls of the parts here. A stream is its descriptor plus one, and 0 stands for a string.

// Set by typing/library.cpp, once it knows what the program calls.
const int __is_coded;        // Decimal numbers in the input are coded as their bytes: frontends::Numerals.
const int __is_transcribed;  // The output is the text that the coded input stands for.
const int __is_itemised;     // Numbers may be written as items, and each read says how its code is meant.
const int __is_silent;       // The program's own output is left out.
const int __looks_ahead;     // A byte may be put back.
const int __ungets;          // More than one may.
const int __may_see_digits;  // That byte may be part of a number.
const int __tells_the_end;   // The program asks whether the input has ended.

// Output.

char* __text;  // Where `sprintf` writes.
unsigned long __room;
unsigned long __printed;

void __put(long stream, char c) {
  if (stream == 0) {
    if (__printed + 1 < __room) __text[__printed] = c;
  } else if (!__is_silent) {
    __write_byte(stream - 1UL, c);
  }
  __printed++;
}

void __put_many(long stream, char c, long count) {
  if (count <= 0) return;
  for (unsigned long i = 0; i < count; i++) __put(stream, c);
}

void __put_bytes(long stream, const char* s, unsigned long n) {
  if (stream == 0) {
    for (unsigned long i = 0; i < n; i++) __put(stream, s[i]);
    return;
  }
  if (!__is_silent) __write_bytes(stream - 1UL, s, n);
  __printed += n;
}

void __begin_printing(void) { __printed = 0; }

void __begin_text(char* text, unsigned long room) {
  __text = text;
  __room = room;
  __printed = 0;
}

int __end_printing(long stream) {
  if (stream == 0 && __room != 0) __text[__printed < __room ? __printed : __room - 1] = 0;
  return __printed;
}

// Flags are bits in the order of "-0+ #X", and a negative width means '-'. A negative precision means none.
void __pad(long stream, int flags, int width, unsigned long length, int is_after) {
  if (width != 0 && ((flags & 1) || width < 0) == is_after) __put_many(stream, ' ', labs(width) - length);
}

unsigned long __printed_length(const char* s, int precision) {
  if (precision < 0) return strlen(s);
  return strnlen(s, precision);
}

void __print_string(long stream, int flags, int width, int precision, const char* s) {
  unsigned long length = __printed_length(s, precision);
  if (stream == 0 && __room != 0) __check_apart(s + length < __text || s > __text + (__printed + length < __room ? __printed + length : __room - 1));
  __pad(stream, flags, width, length, 0);
  __put_bytes(stream, s, length);
  __pad(stream, flags, width, length, 1);
}

// Once all is printed: later text may have run into a string that was still apart when it was copied.
void __check_source(const char* s) {
  __check_apart(__room == 0 || s < __text || s > __text + (__printed < __room ? __printed : __room - 1));
}

void __print_character(long stream, int flags, int width, char c) {
  __pad(stream, flags, width, 1, 0);
  __put(stream, c);
  __pad(stream, flags, width, 1, 1);
}

void __print_number(long stream, int flags, int width, int precision, unsigned base, int is_signed, long number) {
  char sign = !is_signed ? 0 : number < 0 ? '-' : flags & 4 ? '+' : flags & 8 ? ' ' : 0;
  unsigned long magnitude = sign == '-' ? -(unsigned long) number : number, power = 1;
  unsigned long digits = magnitude != 0 || precision != 0;
  for (; magnitude / power >= base; power *= base) digits++;
  int has_prefix = (flags & 16) && base == 16 && magnitude != 0;
  long zeros = precision > (long) digits ? precision - digits : (flags & 16) && base == 8 && (magnitude != 0 || !digits);
  unsigned long length = (sign != 0) + 2UL * has_prefix + zeros + digits;
  if ((flags & 3) == 2 && precision < 0 && width > (long) length) {
    zeros += width - length;
    length = width;
  }
  __pad(stream, flags, width, length, 0);
  if (sign) __put(stream, sign);
  if ((flags & 16) && has_prefix) __put(stream, '0'), __put(stream, flags & 32 ? 'X' : 'x');
  if (precision >= 0 || (flags & 18)) __put_many(stream, '0', zeros);
  for (; digits != 0 && power != 0; power /= base) {
    unsigned digit = magnitude / power % base;
    __put(stream, digit < 10 ? '0' + digit : (flags & 32 ? 55 : 87) + digit);
  }
  __pad(stream, flags, width, length, 1);
}

// Instead of `__print_number`. A plain number is its sign and then a digit or one item; see ir::first_item.
// Any other is three items, of which the first is too large to be a plain one.
void __print_item(long stream, int flags, int width, int precision, unsigned base, int is_signed, long number) {
  if (stream != 2) return;
  if (flags != 0 || width != 0 || precision >= 0 || base != 10 || (!is_signed && number < 0)) {
    __write_item(1, 3UL << 62 | flags << 8 | base << 1 | is_signed);
    __write_item(1, (unsigned long) width << 32 | (unsigned) precision);
    __write_item(1, number);
    return;
  }
  if (number < 0) __write_byte(1, '-');
  unsigned long magnitude = number < 0 ? -(unsigned long) number : number;
  __write_item(1, magnitude + (magnitude < 10 ? '0' : 256));
}

void __print_pointer(long stream, int flags, int width, long address) {
  if (address == 0) return __print_string(stream, flags, width, -1, "(nil)");
  __print_number(stream, flags | 16, width, -1, 16, 0, address);
}

// A format that is not a literal, and has no arguments.
void __print_format(long stream, const char* format) {
  for (unsigned long i = 0; format[i]; i++) {
    if (format[i] == '%') __check_argument(format[++i] == '%');
    __put(stream, format[i]);
  }
}

int fputc(int c, void* stream) {
  __check_stream(stream);
  if (!__is_silent) __write_byte((unsigned long) stream - 1, c);
  return (unsigned char) c;
}

int putc(int c, void* stream) { return fputc(c, stream); }
int putchar(int c) { return fputc(c, (void*) 2); }

int fputs(const char* s, void* stream) {
  __check_stream(stream);
  unsigned long length = strlen(s);
  if (!__is_silent) __write_bytes((unsigned long) stream - 1, s, length);
  return 1;
}

int puts(const char* s) {
  unsigned long length = strlen(s);
  if (!__is_silent) __write_bytes(1, s, length), __write_byte(1, '\n');
  return length + 1;
}

// There is no `errno` that could give a reason.
void perror(const char* s) {
  if (s && *s) fputs(s, (void*) 3), fputc('\n', (void*) 3);
}

// Each byte is read, since one that was never written is a fault.
void __write_buffer(unsigned long descriptor, const char* buffer, unsigned long n) {
  __check_buffer(buffer, n);
  for (unsigned long i = 0; i < n; i++) buffer[i];
  if (!__is_silent) __write_bytes(descriptor, buffer, n);
}

unsigned long fwrite(const char* buffer, unsigned long size, unsigned long count, void* stream) {
  __check_stream(stream);
  __write_buffer((unsigned long) stream - 1, buffer, size * count);
  return size * count == 0 ? 0 : count;
}

long write(int descriptor, const char* buffer, unsigned long n) { return __write_buffer(descriptor, buffer, n), n; }

int fflush(void* stream) { return __check_stream(stream ? stream : (void*) 2), 0; }
void setbuf(void* stream, char* buffer) { __check_buffer(buffer, buffer ? 8192 : 0); }
int setvbuf(void* stream, char* buffer, int mode, unsigned long size) { return __check_buffer(buffer, buffer ? size : 0), 0; }

// Input. Where it is coded, no byte is read just to find the end of a number or of blanks. Instead, what that byte
// cannot be is noted, and runs in which it turns out so are dropped: the same text has another code.

int __has_ahead;  // How many bytes are put back.
unsigned char __ahead;
unsigned long __further;  // Those after `__ahead`, least first.
int __has_ended;
int __next_is_no;  // 1: digit, 2: blank.
int __follows_number;

void __transcribe(char c) {
  if (__is_transcribed) __write_byte(1, c), __follows_number = 0;
}

void __separate(void) {
  if (__is_transcribed && __follows_number) __transcribe(' ');
}

int getchar(void) {
  if (__looks_ahead && __has_ahead) {
    int ahead = __ahead;
    if (__ungets) {
      __has_ahead = __has_ahead - 1U;
      __ahead = __further;
      __further >>= 8;
    } else {
      __has_ahead = __ahead = 0;
    }
    return ahead;
  }
  int c = __read_byte(__is_coded && __is_itemised && __next_is_no == 2 ? 256 : 0);
  if (__tells_the_end && c < 0) __has_ended = 1;
  if (__is_coded && c >= 0) {
    __drop_run_if((__next_is_no == 1 && __is_digit(c)) || (__next_is_no == 2 && __is_space(c)));
    if (__next_is_no == 2) __separate();
    __transcribe(c);
    __next_is_no = 0;
  }
  return c;
}

int fgetc(void* stream) {
  __check_stream(stream);
  return stream == (void*) 1 ? getchar() : -1;
}

int getc(void* stream) { return fgetc(stream); }
int feof(void* stream) { return __check_stream(stream), stream == (void*) 1 && __has_ended; }

int ferror(void* stream) { return __check_stream(stream), 0; }

void clearerr(void* stream) {
  __check_stream(stream);
  if (stream == (void*) 1) __has_ended = 0;
}

void __unget(int c) {
  if (__ungets) __further = __further << 8 | __ahead;
  __has_ahead = __ungets ? __has_ahead + 1U : 1;
  __ahead = c;
}

int ungetc(int c, void* stream) {
  __check_stream(stream);
  if (c == -1 || stream != (void*) 1 || __has_ahead > sizeof __further) return -1;
  __has_ended = 0;
  __unget(c);
  return __ahead;
}

char* fgets(char* line, int size, void* stream) {
  if (size <= 0) return 0;
  unsigned long n = 0;
  while (n + 1 < size) {
    int c = fgetc(stream);
    if (c < 0 && n == 0) return 0;
    if (c < 0) break;
    line[n++] = c;
    if (c == '\n') break;
  }
  line[n] = 0;
  return line;
}

unsigned long fread(char* buffer, unsigned long size, unsigned long count, void* stream) {
  unsigned long n = 0;
  for (int c; n < size * count && (c = fgetc(stream)) >= 0; n++) buffer[n] = c;
  return n == 0 ? 0 : n / size;
}

char* gets(char* line) {
  unsigned long n = 0;
  int c;
  while ((c = getchar()) >= 0 && c != '\n') line[n++] = c;
  if (c < 0 && n == 0) return 0;
  line[n] = 0;
  return line;
}

long read(int descriptor, char* buffer, unsigned long n) {
  if (n == 1) {
    int c = __read_byte(descriptor);
    if (c >= 0) *buffer = c;
    return c >= 0;
  }
  unsigned long count = 0;
  for (int c; count < n && (c = __read_byte(descriptor)) >= 0; count++) buffer[count] = c;
  return count;
}

// The parts of `scanf` give whether they matched. If not, `__mismatch` is what `scanf` gives before its first item.

const char* __source;  // What `sscanf` reads.
unsigned long __scanned;
int __mismatch;

void __begin_source(const char* source) { strlen(source), __source = source; }

int __take(long stream) {
  if (stream != 0) return fgetc((void*) stream);
  return *__source ? (unsigned char) *__source++ : -1;
}

void __put_back(long stream, int c) {
  if (c < 0) return;
  if (stream == 0) {
    __source--;
  } else {
    __unget(c);
  }
}

int __fail(int c) {
  __mismatch = c < 0 ? -1 : 0;
  return 0;
}

int __scan_blanks(long stream) {
  if (__is_coded && stream == 1) {
    if (__has_ahead && __is_space(__ahead)) __has_ahead = __ahead = 0;
    if (!__has_ahead) __next_is_no = 2;
    return 1;
  }
  int c;
  do c = __take(stream); while (__is_space(c));
  __put_back(stream, c);
  return 1;
}

int __scan_literal(long stream, unsigned char expected) {
  int c = __take(stream);
  if (c == expected) return 1;
  __put_back(stream, c);
  return __fail(c);
}

// A width of 0 means none. The number goes to `__scanned`.
int __scan_digits(long stream, unsigned width, unsigned given_base, int is_signed) {
  __scan_blanks(stream);
  unsigned base = given_base, left = width;
  int c = __take(stream), has_digits = 0, is_negative = c == '-';
  if (c < 0) return __fail(c);
  if (is_negative || c == '+') c = width && !--left ? -1 : __take(stream);
  if ((given_base == 0 || given_base == 16) && c == '0') {
    has_digits = 1;
    c = width && !--left ? -1 : __take(stream);
    base = tolower(c) == 'x' || given_base == 16 ? 16 : 8;
    if (tolower(c) == 'x') c = width && !--left ? -1 : __take(stream);
  }
  if (base == 0) base = 10;
  unsigned long magnitude = 0;
  for (__is_too_large = 0; __digit(c) < base; c = width && !--left ? -1 : __take(stream)) {
    magnitude = __with_digit(magnitude, base, __digit(c));
    has_digits = 1;
  }
  __put_back(stream, c);
  __scanned = __with_sign(magnitude, is_negative, is_signed);
  return has_digits || __fail(0);
}

int __starts_number(int c) { return __is_digit(c) || c == '-' || c == '+'; }

void __transcribe_number(int is_negative, unsigned long magnitude) {
  if (is_negative) __transcribe('-');
  unsigned long power = 1;
  while (magnitude / power >= 10) power *= 10;
  for (; power != 0; power /= 10) __transcribe('0' + magnitude / power % 10);
}

// The code is one byte: 1 for a sign without digits, 2 for a byte that starts no number, which follows, and any other
// for a number, whose `size` bytes follow.
int __scan_number(long stream, unsigned width, unsigned base, int is_signed, int size) {
  if (!__is_coded || stream != 1 || width != 0 || base != 10) return __scan_digits(stream, width, base, is_signed);
  __scan_blanks(stream);
  if (__has_ahead) {
    if (__may_see_digits && __starts_number(__ahead)) return __scan_digits(stream, 0, 10, is_signed);
    return __fail(0);
  }
  int code = __read_byte(__is_itemised ? 256 + 2 * size + is_signed : 0);
  if (code < 0) return __fail(code);
  __separate();
  if (code == 2) {
    int c = __read_byte(0);
    __drop_run_if(c < 0 || __is_space(c) || __starts_number(c));
    __transcribe(c);
    __put_back(stream, c);
    __next_is_no = 0;
    return __fail(0);
  }
  __next_is_no = 1;
  if (code == 1) {
    __transcribe('-');
  } else {
    __scanned = __choose(size, is_signed);
    int is_negative = is_signed && (long) __scanned < 0;
    if (__is_transcribed) __transcribe_number(is_negative, is_negative ? -__scanned : __scanned);
  }
  if (__is_transcribed) __follows_number = 1;
  return code != 1 || __fail(0);
}

// One character, into `__scanned`.
int __scan_character(long stream) {
  int c = __take(stream);
  __scanned = c;
  return c >= 0 || __fail(c);
}

// For %s, for %[...] with a flag for each byte in `set`, and for %c with a width.
int __scan_text(long stream, unsigned width, char conversion, const char* set, int is_stored, char* text) {
  if (conversion == 's') __scan_blanks(stream);
  unsigned long n = 0;
  int c = 0;
  for (; width == 0 || n < width; n++) {
    c = __take(stream);
    if (c < 0 || (conversion == 's' && __is_space(c)) || (conversion == '[' && set[c] == '0')) {
      __put_back(stream, c);
      break;
    }
    if (is_stored) text[n] = c;
  }
  if (n == 0) return __fail(c);
  if (is_stored && conversion != 'c') text[n] = 0;
  return 1;
}
