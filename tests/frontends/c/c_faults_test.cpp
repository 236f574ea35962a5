#include <boost/test/unit_test.hpp>

#include "checkers/check.hpp"
#include "checkers/run/explain.hpp"
#include "tests/frontends/c/programs.hpp"

namespace brainscan::tests {

BOOST_AUTO_TEST_SUITE(c_faults)

namespace {

using namespace ir::kinds;

std::string in_main(const std::string& body) { return "int main(void) {\n" + body + "\n}"; }

/// `@` stands in the program where the fault is.
void expect_fault(const std::string& program, std::string_view kind, const std::string& input = "") {
  frontends::Source source = c_source(program);
  const std::string place = take_mark(source);
  BOOST_TEST_CONTEXT(program) {
    for (const bool use_passes : {false, true}) {
      const Outcome outcome = outcome_of(source, input, use_passes);
      BOOST_TEST(outcome.end == kind);
      BOOST_TEST(outcome.place == place);
    }
  }
}

void expect_invalid(const std::string& body, const std::string& input = "") {
  expect_fault("struct s { char name[4]; int a, b; } s; int m[2][3], *p; char text[8];" + in_main(body),
               invalid_memory_access, input);
}

void expect_exit(const std::string& program, ir::Word code, const std::string& input = "") {
  BOOST_TEST_CONTEXT(program) {
    BOOST_TEST(outcome_of(c_source(program), input).end == "exit " + std::to_string(code));
  }
}

/// The cause of the one finding, and its values. Places are given as lines.
std::string explanation_of(const std::string& body) {
  frontends::Source source = c_source(in_main(body));
  source.skip_nonzero_exit = true;
  const ir::System system = lowered(source);
  const checkers::Result result = checkers::check(system, {.stop_at_first = true});
  BOOST_REQUIRE(result.first);
  const checkers::Finding& finding = *result.checks[*result.first].finding;
  std::string text = checkers::explain(system, *result.first, finding, [&](ir::Position position) {
    return std::to_string(ir::LineIndex(source.files[0].bytes).line(position.offset));
  });
  for (const checkers::NamedValue& value : finding.values) text += "; " + value.name + " = " + value.text;
  return text;
}

bool assumes(const std::string& body, std::string_view words) {
  const ir::System system = lowered(c_source("int g; int f(void) { return ++g; }" + in_main(body)));
  return std::ranges::any_of(system.origin->assumptions,
                             [&](const std::string& text) { return text.find(words) != std::string::npos; });
}

}  // namespace

BOOST_AUTO_TEST_CASE(arithmetic) {
  expect_fault(in_main("int x = -1; if (x < 0) return 10 @/ (x + 1);"), division_by_zero);
  expect_fault(in_main("int x = INT_MIN; return x @% -1;"), signed_overflow);
  expect_fault(in_main("long x = LONG_MIN; return @-x;"), signed_overflow);
  expect_fault(in_main("unsigned short x = 65535; return x @* x;"), signed_overflow);
  expect_fault(in_main("int x = INT_MAX; x@++;"), signed_overflow);
  expect_fault(in_main("return 1 @<< 31;"), signed_overflow);
  expect_fault(in_main("return @abs(INT_MIN);"), signed_overflow);
  expect_fault(in_main("return 1U @>> 32;"), invalid_shift);
  expect_fault(in_main("long n = 1L << 32; return 1 @<< n;"), invalid_shift);
  expect_exit(
      "enum { top = 1 << 31 }; int low = INT_MAX + 1;" + in_main("char c = 127; c++; return top == low && c < 0;"), 1);
}

BOOST_AUTO_TEST_CASE(overflow_is_exact_at_the_limits) {
  for (const auto& [type, width] : {std::pair{"int", 32U}, std::pair{"long", 64U}}) {
    const __int128_t greatest = (__int128_t{1} << (width - 1)) - 1;
    const __int128_t root = __int128_t{1} << (width / 2);
    const auto text = [&, name = type](__int128_t value) {
      return "(" + std::string(name) + ") " + std::to_string(static_cast<std::uint64_t>(value)) + "UL";
    };
    for (const __int128_t a :
         {-greatest - 1, -greatest, -root, __int128_t{-1}, __int128_t{0}, root, greatest / 2 + 1, greatest}) {
      for (const __int128_t b : {-greatest - 1, -root / 2, __int128_t{-2}, __int128_t{-1}, __int128_t{1}, __int128_t{2},
                                 root / 2, greatest}) {
        for (const auto& [op, exact] : {std::pair{" + ", a + b}, std::pair{" - ", a - b}, std::pair{" * ", a * b}}) {
          for (const std::string& second : {std::string("b"), text(b)}) {
            const std::string body = type + (" a = " + text(a)) + ", b = " + text(b) + "; a = a" + op + second + ";";
            const bool overflows = outcome_of({.files = {{"test.c", in_main(body)}}}, "", false).end == signed_overflow;
            BOOST_TEST(overflows == (exact > greatest || exact < -greatest - 1), body);
          }
        }
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(accesses_stay_in_their_block) {
  expect_invalid("return text@[-1];");
  expect_invalid("return @*p;");
  expect_invalid("int x = 1; p = &x; return p@[1];");
  expect_invalid("return @*(long*) (text + 4);");
  expect_invalid("return @*(short*) (text + 1);");
  expect_invalid("char* bytes = malloc(20); @*(struct s*) (bytes + 1) = s;");
  expect_invalid("p = malloc(6); return p@[1];");
  expect_invalid("p = m[0]; p @+= 1UL << 62;");
  expect_invalid("struct { int n, more[1]; }* q = calloc(1, 8); return q->more@[1UL << 62];");
  expect_invalid("int n = 2, a[n][n], (*q)[n] = a; q@[1UL << 62][0] = 1;");
  expect_invalid("p = calloc(1, 4); int* q = calloc(1, 4); p += q - p; return @*p;");
  expect_invalid("{ int x = 1; p = &x; } return @*p;");
  expect_invalid("return @*({ int a[2] = {0}; a + 1; });");
  expect_invalid("for (;;) { int a[1] = {0}; p = a; goto out; } out: return @*p;");
  expect_invalid("p = calloc(1, 4); free(p); return @*p;");
  expect_invalid("p = calloc(1, 4); realloc(p, 8); return @*p;");
  expect_invalid(R"(char* t = "abc"; t@[0] = 'x';)");
  expect_invalid("static const int k = 1; @*(int*) &k = 2;");
  expect_invalid("int n = 0; int @a[n]; return 0;");
  expect_invalid("const int b = 1; @*(int*) ((unsigned long) &b & ~3UL) = 2;");
  expect_invalid("int n = 0; { int @a[n]; } return 0;");
  expect_invalid("int n = 0; ({ int @a[n]; }); return 0;");
  expect_invalid("int n = 2; int a[n][n]; a[0]@[2] = 1;");
}

BOOST_AUTO_TEST_CASE(an_index_stays_in_its_own_array) {
  expect_invalid("return m[0]@[4];");
  expect_invalid("return s.name@[4];");
  expect_invalid("p = m[0]; p += 2; p++; return @*p;");
  expect_invalid("p = &s.a; return p@[1];");
  expect_invalid("char* kept[1] = {s.name}; return kept[0]@[5];");
  expect_invalid("char* q = !p ? s.name : text; return q@[5];");
  expect_invalid("char* q = p ? text : s.name; return q@[5];");
  expect_invalid(R"(@strcpy(s.name, "four");)");
  expect_invalid(R"(@scanf("%d", &m[0][3]);)", "1");
  expect_invalid("int j = 3; p = &m[0][j]; @*p = 1;");
  expect_invalid("int a[2]; p = &a@[3];");
  expect_invalid("struct { struct s all[1], next; } b; struct s* q = b.all; p = &q[1]@.a;");
  expect_exit("int m[2][3] = {1, 2, 3, 4, 5};" + in_main("int *p = &m[0][0], *end = &m[1][3]; return p[4] + end[-2];"),
              10);
  expect_exit("struct s { int a, b; } s = {1, 2};" + in_main("void* first = &s.a; return ((struct s*) first)->b;"), 2);
  expect_exit("struct s { int n; char more[1]; };" + in_main("struct s* p = calloc(1, 20); return p->more[9];"), 0);
}

BOOST_AUTO_TEST_CASE(a_row_stays_in_its_own_array) {
  expect_invalid(R"(struct { char rows[2][4]; int n; } b; int i = 2; strcpy(b.rows@[i], "a");)");
  expect_invalid("int c[2][2][2] = {0}; p = c[0]@[2];");
  expect_invalid("struct { int n, last[1]; } all[2] = {0}; return all[0].last@[1];");
  expect_invalid("struct { struct { int last[1]; } in; int n; }* q = calloc(1, 8); return q->in.last@[1];");
  expect_invalid("long l = 0; char* kept[1] = {s.name}; kept[0]@[5] = *(char*) &l;");
  expect_invalid("struct { struct s rows[2][2], next; } b; struct s* q = &b.rows[0][0]; q[3].a = 1; q[4]@.a = 1;");
  expect_invalid("int (*rows)[3] = m; p = &rows[1][0]; return p@[3];");
  expect_invalid("int c[2][2][2] = {0}, (*all)[2][2] = c, i = 0; p = &all[i][0][0]; return p[3] + p@[4];");
  expect_exit("int m[2][3];" + in_main("return m[2] - m[0];"), 6);
  expect_exit("int f(int m[][2]) { return (&m[0][0])[3]; }" + in_main("int m[2][2] = {1, 2, 3, 4}; return f(m);"), 4);
  // The pointer that is copied byte by byte does not inherit the extent of the one before.
  expect_exit("struct { char a[2], b[2]; } s; char all[9] = {[8] = 7}, *to = s.a, *from = all;" +
                  in_main("for (int i = 0; i < 8; i++) ((char*) &to)[i] = ((char*) &from)[i]; return to[8];"),
              7);
}

BOOST_AUTO_TEST_CASE(a_null_pointer_has_no_members) {
  expect_invalid("struct s* q = 0; p = &q@->b;");
  expect_invalid("struct s* q = 0; char* name = q@->name;");
  expect_exit("struct s { int a, b[3]; };" + in_main("int i = 2; return (long) &((struct s*) 0)->b[i];"), 12);
}

BOOST_AUTO_TEST_CASE(what_is_const_takes_no_store) {
  expect_invalid("const int k = 1; @*(int*) &k = 2;");
  expect_invalid(R"(const char t[] = "abc"; @strcpy(t, "x");)");
  expect_invalid(R"(const int a[1] = {0}; @scanf("%d", a);)", "1");
  expect_invalid("typedef const int fixed; static fixed k; p = &k; @*p = 1;");
  expect_fault("void f(int* p) { ++@*p; } void g(const int k) { f(&k); }" + in_main("g(1);"), invalid_memory_access);
  expect_exit(
      in_main("int n = 0; for (int i = 0; i < 3; i++) { const int k[1] = {i}; *(i < 3 ? &n : k) += *k; } return n;"),
      3);
}

BOOST_AUTO_TEST_CASE(a_pointer_may_change_its_type_in_memory) {
  const std::string mixed = "struct s { int a; char b[4]; } s[2] = {{1, {7}}};";
  expect_exit(mixed + in_main("void* all = s; struct s* p = all + 4; return p->a;"), 7);
  expect_exit(mixed + in_main("return *(int*) ((long) &s[0].a + 4);"), 7);
  expect_exit("short s[2] = {1, 1};" + in_main("int* p; *(void**) &p = s; return *p;"), 0x10001);
  expect_exit("int g = 65;" + in_main("int* p = &g; long l; memcpy(&l, &p, 8); return *(short*) l;"), 65);
}

BOOST_AUTO_TEST_CASE(a_size_that_has_wrapped_around_may_end_within_a_struct) {
  // The product is 2^32 + 8.
  for (const std::string call : {"memset(&s, 0, n * 12U)", "memcpy(&s, &z, n * 12U)", "memmove(&s, &z, n * 12U)"}) {
    expect_exit("struct { int a, b, c; } s = {1, 2, 4}, z; unsigned n = 357913942;" +
                    in_main(call + "; return s.a + s.b + s.c;"),
                4);
  }
}

BOOST_AUTO_TEST_CASE(the_library_faults_at_the_users_call) {
  expect_invalid("@read(0, text, 64);", "123456789");
  expect_invalid("@write(1, text, 9);");
  expect_invalid(R"(@scanf("%s", text);)", "12345678");
  expect_invalid("@fgets(text, 9, stdin);", "12345678");
  expect_invalid(R"(memset(text, 'a', 8); @printf("%s", text);)");
  expect_invalid(R"(@sprintf(text, "%d", -1234567);)");
  expect_invalid(R"(@printf("%d %d", 1);)");
  expect_invalid(R"(strcpy(text, "%d"); @printf(text);)");
  expect_invalid(R"(int n = 5; @scanf("%d", n);)", "1");
  expect_invalid("@memcpy(text, text + 1, 2);");
  expect_invalid("@strcpy(text, text);");
  expect_invalid(R"(@sprintf(text, "%s!", text);)");
  expect_invalid(R"(strcpy(text, "abc"); @sprintf(text, "%s", text + 1);)");
  expect_invalid("return @isdigit(256);");
  expect_invalid("return @isspace(-129);");
  expect_invalid("@setbuf(stdout, text);");
  expect_invalid("@fwrite(text, 3, 3, stdout);");
  expect_invalid("@fread(text, 3, 3, stdin);", "123456789");
  expect_invalid("@perror((char*) 8);");
  expect_invalid("@memset(m, 0, sizeof m + 4);");
  expect_invalid("return @strlen(0);");
  expect_invalid(R"(@fputs("a", NULL);)");
}

BOOST_AUTO_TEST_CASE(only_live_blocks_from_the_heap_are_freed) {
  expect_fault(in_main("char* p = malloc(0); free(p); @free(p);"), invalid_free);
  expect_fault(in_main("char* p = malloc(4); @free(p + 1);"), invalid_free);
  expect_fault(in_main("char a[4]; @free(a);"), invalid_free);
  expect_fault(in_main("char* p = malloc(4); realloc(p, 0); @realloc(p, 4);"), invalid_free);
  expect_exit(in_main("free(NULL); free(realloc(NULL, 1)); return malloc(-1) == NULL;"), 1);
}

BOOST_AUTO_TEST_CASE(the_arguments_of_a_format_are_evaluated_once_and_always) {
  frontends::Source silent = c_source(in_main(R"(const int n = 0; printf("%d", 100 / n);)"));
  silent.numerals = frontends::Numerals::coded;
  BOOST_TEST(name(checkers::check(lowered(silent), {}).verdict) == "unsafe");
  expect_exit(in_main(R"(int x = 0, *p = &x; scanf(getchar() == 'x' ? "%x" : "%d", &x); return *p;)"), 16, "x10");
  expect_exit(in_main(R"(int v = -3; return printf(v ? "%d," : "%d", ({ int t = v; if (t < 0) t = -t; t; }));)"), 2);
  expect_exit(in_main(R"(char m[2][2] = {"ab", "c"}; return printf("%s", &m[0][0]);)"), 3);
}

BOOST_AUTO_TEST_CASE(rare_forms_mean_what_they_do_to_gcc) {
  expect_fault("struct p { int x; } none; struct { struct p it[2]; int top; } s = {.top = 2};" +
                   in_main("struct p got = s.top ? s.it@[s.top--] : none;"),
               invalid_memory_access);
  expect_invalid("return @feof(NULL);");
  expect_invalid(R"(char b[20] = "hello a"; @sprintf(b, "%s and more", b + 5);)");
  expect_exit(in_main(R"(char b[20] = "hello a"; return sprintf(b, "%s.", b + 5);)"), 3);
  expect_invalid(R"(@strstr(NULL, "");)");
  expect_invalid(R"(char b[2] = "1 "; int x; @sscanf(b, "%d", &x);)");
  expect_exit(in_main(R"(return strtol("11", 0, 37);)"), 0);
  expect_exit("int (atoi)(const char* s) { return 9; }" + in_main(R"(return atoi("7");)"), 9);
  expect_exit("int f() {}" + in_main("({ f(); }); return 2;"), 2);
  expect_exit("struct s { int a; };" + in_main("struct s; struct s* p; struct s { long a, b; }; return sizeof *p;"),
              16);
  expect_exit(
      "\n#include <stdarg.h>\nint next(va_list a) { return va_arg(a, int); }"
      "int second(int n, ...) { va_list a; va_start(a, n); next(a); return next(a); }" +
          in_main("return second(0, 1, 2);"),
      2);
  expect_exit("\n#include <stdint.h>\n#if INTPTR_MAX == INT64_MAX && BYTE_ORDER != BIG_ENDIAN\n" +
                  in_main("return 5;") + "\n#endif",
              5);
}

BOOST_AUTO_TEST_CASE(code_that_only_a_later_jump_leads_to_is_all_there) {
  expect_exit(in_main(R"(int i = 0; goto test; body: i += strlen("ab"); test: if (i < 5) goto body; return i;)"), 6);
  expect_exit(in_main(R"(int i = 0; goto in; while (i < 5) { i += atoi("2"); in: i++; } return i;)"), 7);
  expect_exit(in_main(R"(int i = 0; switch (1) { do { i += atoi("2"); case 1: i++; } while (i < 5); } return i;)"), 7);
  expect_exit(in_main(R"(int i = 0; goto on; back: return atoi("4"); on: i = ({ if (!i) goto back; 1; }); return i;)"),
              4);
  expect_fault("int f(int x) { goto test; bare: @return; test: if (x) goto bare; return 1; }" + in_main("return f(1);"),
               uninitialized_variable);
}

BOOST_AUTO_TEST_CASE(values_are_written_before_they_are_read) {
  const auto expect_unassigned = [](const std::string& body) {
    expect_fault("struct s { int a; char b; } g; int none(int x) { if (x) return 1; }" + in_main(body),
                 uninitialized_variable);
  };
  expect_unassigned("int x; @x++;");
  expect_unassigned(R"(int n; scanf("%d", &n); return @n;)");
  expect_unassigned("int x, *p = &x; return @*p;");
  expect_unassigned("int* p = malloc(8); p[0] = 1; p = realloc(p, 12); return p[0] + p@[1];");
  expect_unassigned(
      "struct { long n; char more[]; }* p = calloc(1, 9); p = realloc(p, 16); return p->more[0] + p->more@[1];");
  expect_unassigned("int* p = calloc(1, 6); p = realloc(p, 8); return p[0] + p@[1];");
  expect_unassigned("int* p = malloc(8); p[0] = p[1] = 1; p = realloc(p, 6); p = realloc(p, 8); return p[0] + p@[1];");
  expect_unassigned("int x = @x + 1, *p = &x; return *p;");
  expect_unassigned("struct s x = {x@.b};");
  expect_exit(
      in_main("struct n { struct n* next; int v, w, rest[300]; } x = {&x, 3, x.v}; return x.next->w + x.rest[299];"),
      3);
  expect_unassigned("int x; *(char*) &x = 1; return @x;");
  expect_unassigned("struct s x; x.a = 1; g = x; return g.a + g@.b;");
  expect_unassigned("struct s x; *(char*) &x.a = 1; g = x; return g@.a;");
  expect_unassigned("int a[2], b[2] = {0}; a[0] = 1; memcpy(b, a, sizeof a); return b[0] + b@[1];");
  expect_unassigned("goto in; { int x = 1; in: return @x; }");
  expect_unassigned("switch (1) { int a[1] = {1}; case 1: return a@[0]; }");
  expect_unassigned("char t[4]; t[0] = 'a'; return @strlen(t);");
  expect_unassigned(R"(char t[4]; strcpy(t, "hi"); @fwrite(t, 1, 4, stdout);)");
  expect_unassigned("char* t = malloc(2); t[0] = 'a'; @write(1, t, 2);");
  expect_fault("int f(int x) { if (x) return 1; @}" + in_main("f(0); return f(1) + f(0);"), uninitialized_variable);
  expect_fault(in_main("f(); return f();") + "void f() {@}", uninitialized_variable);
  expect_exit(
      "struct s { int a, b; } g;" + in_main("struct s x; int unused; (void) unused; g = x; g.b = 4; return g.b;"), 4);
}

BOOST_AUTO_TEST_CASE(arguments_are_passed_as_they_are_evaluated) {
  expect_exit(
      "struct s { int a; } g = {1}; int f(struct s x, int b) { return x.a + b; }" + in_main("return f(g, g.a = 4);"),
      5);
  expect_exit(in_main("return f(-1);") + "int f(long a) { return a == 0xFFFFFFFF; }", 1);
}

BOOST_AUTO_TEST_CASE(the_procedures_of_sv_comp) {
  expect_fault("void reach_error() { exit(0); }" + in_main("@reach_error();"), assertion);
  expect_fault(in_main(R"(@__assert_fail("0", __FILE__, __LINE__, __PRETTY_FUNCTION__);)"), assertion);
  expect_exit(in_main("short a = __VERIFIER_nondet_short(); return a == -2 && __VERIFIER_nondet_uint() == 7;"), 1,
              "\xFE\xFF\x07");
  expect_exit(in_main("abort();"), 134);
  BOOST_TEST(outcome_of(c_source(in_main("__VERIFIER_assume(0);"))).end == "discarded");
  BOOST_TEST(outcome_of({.files = {{"t.c", "#define NDEBUG\n#include <assert.h>\nmain() { assert(0); }"}}}).end ==
             "exit 0");
}

BOOST_AUTO_TEST_CASE(another_entry_takes_any_values) {
  frontends::Source source = c_source("long f(char a, int b) { return b > 0 ? f(a, b - 1) * 2 : a; }");
  source.entry = "f";
  BOOST_TEST(outcome_of(source, "\xFD\x02").end == "exit " + std::to_string(static_cast<ir::Word>(-12)));
  BOOST_TEST(std::ranges::count(lowered(source).checks, nonzero_exit, &ir::Check::kind) == 0);
}

BOOST_AUTO_TEST_CASE(a_finding_names_its_block) {
  BOOST_TEST(explanation_of("int a[4] = {0}, i = -1;\nreturn a[i];") ==
             "reads 4 bytes at offset -4 of a (16 bytes, declared at 3); i = -1");
  BOOST_TEST(explanation_of("char t[4], *p = t + 3, c = 'a';\np[c - 96] = 0;") ==
             "writes 1 byte at offset 4 of t (4 bytes, declared at 3); c = 'a'; p = &t[3]");
  BOOST_TEST(explanation_of("int* p = malloc(8);\nfree(p);\np[1] = 0;") ==
             "writes 4 bytes at offset 4 of block#1 (8 bytes, allocated at 3), which was freed at 4; p = &block#1[0]");
  BOOST_TEST(explanation_of("int* p = 0; return *p;") == "reads 4 bytes at a null pointer; p = NULL");
  BOOST_TEST(explanation_of("int x = -2147483647; return x - 2;") ==
             "-2147483647 - 2 does not fit in 32 bits; x = -2147483647");
}

BOOST_AUTO_TEST_CASE(assumptions_are_listed_where_they_matter) {
  for (const char* body :
       {"return g + f();", "int i = 0; i = i++;", R"(printf("%d %d", f(), f());)", "return getchar() - getchar();"})
    BOOST_TEST(assumes(body, "left to right"), body);
  for (const char* body : {"int i = 1; return i + f();", "return f() && g;", R"(printf("%d %d", g, g);)",
                           "int a[2], i = 0, j = 0; a[i++] = j++;"})
    BOOST_TEST(!assumes(body, "left to right"), body);
  for (const std::string other : {"_exit(0);", "abort();", R"(write(1, "b", 1);)"}) {
    BOOST_TEST(assumes("putchar('a');" + other, "without a buffer"), other);
    BOOST_TEST(!assumes(other, "without a buffer"), other);
  }
  BOOST_TEST(assumes("return;", "main gives no result"));
  BOOST_TEST(!assumes("", "main gives no result"));
  BOOST_TEST(assumes("malloc(1);", "malloc succeeds"));
  BOOST_TEST(assumes("getchar();", "never cut short"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace brainscan::tests
