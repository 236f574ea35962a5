#include <boost/test/unit_test.hpp>

#include "frontends/registry.hpp"
#include "tests/frontends/c/programs.hpp"

namespace brainscan::tests {

BOOST_AUTO_TEST_SUITE(c_diagnostics)

namespace {

using frontends::Source;
using frontends::SourceError;

std::string in_main(const std::string& body) { return "int main(void) { int x = 0, *p = &x;\n" + body + "\n}"; }

SourceError error_of(const Source& source) {
  try {
    (void)lowered(source);
  } catch (const SourceError& error) {
    return error;
  }
  return {{}, "it was accepted"};
}

/// `@` stands where the one error is.
void expect_error(const std::string& program, const std::string& words) {
  Source source = c_source(program);
  const std::string place = take_mark(source);
  const SourceError error = error_of(source);
  BOOST_TEST_CONTEXT(program << "\ngives: " << error.what()) {
    BOOST_TEST(place_in(source, error.position) == place);
    BOOST_TEST(std::string(error.what()).find(words) != std::string::npos);
    BOOST_TEST(error.further_errors.empty(), (error.further_errors.empty() ? "" : error.further_errors[0].message));
  }
}

std::string repeated(const std::string& text, std::size_t count) {
  std::string all;
  for (std::size_t index = 0; index < count; ++index) all += text;
  return all;
}

Source with_files(std::string main, const std::map<std::string, std::string>& others) {
  return {.files = {{"src/main.c", std::move(main)}}, .read_include = [others](const std::string& path) {
            return others.contains(path) ? std::optional{others.at(path)} : std::nullopt;
          }};
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_file_is_cstar_only_if_no_c_compiler_takes_it) {
  const auto language = [](const std::string& name, const std::string& text) {
    return frontends::front_end_for({name, text})->name;
  };
  BOOST_TEST(language("a.c", "uint64_t main() {}") == "cstar");
  BOOST_TEST(language("a.c", "// #include <stdint.h>\ntypedef uint64_t word;") == "cstar");
  BOOST_TEST(!frontends::front_end_named("cstar")->recognises({"a.c", "int main() {}"}));
  BOOST_TEST(language("a.cstar", "#include <stdio.h>\nint main() {}") == "cstar");
  for (const char* text :
       {"int main() {}", "int x; // uint64_t", "char* s = \"uint64_t\";", "# include \"a.h\"\nuint64_t x;",
        "typedef unsigned long uint64_t; uint64_t x;", "#define uint64_t long\nuint64_t x;"})
    BOOST_TEST(language("a.h", text) == "c", text);
}

BOOST_AUTO_TEST_CASE(what_is_left_out_is_refused_by_name) {
  expect_error(in_main("@double d = 1; d += x;"), "floating-point");
  expect_error(in_main("x = @1e3;"), "floating-point");
  expect_error(in_main(R"(printf(@"%f", x);)"), "floating-point");
  expect_error(in_main("@union u { int a; } v;"), "a union is not supported; a freestanding RISC-V build");
  expect_error("struct s { int a @: 3; };" + in_main(""), "bit-field");
  expect_error(in_main("@int (*f)(void) = 0;"), "pointer to a function");
  expect_error(in_main("p = @main;"), "pointer to a function");
  expect_error("@#include <pthread.h>", "threads");
  expect_error("struct __attribute__((@packed)) s { int a; };", "packed");
  expect_error(in_main("x = @rand();"), "'rand'");
  expect_error(in_main(R"(@asm("nop");)"), "'asm'");
  BOOST_CHECK_NO_THROW((void)lowered(c_source("float unused(double (*f)(float));" + in_main(""))));
}

BOOST_AUTO_TEST_CASE(errors_of_names_and_types) {
  expect_error(in_main("x = @y; y++;"), "'y' is not declared");
  expect_error(in_main("x = @*x;"), "a pointer");
  expect_error(in_main("x = p @* 2;"), "an integer");
  expect_error(in_main("const int k = 1; @k = 2;"), "const");
  expect_error(in_main("const struct { int a[2]; } k = {0}; @k.a[1]++;"), "const");
  expect_error(in_main("switch (x) { case 1 ... 5: @case 5: ; }"), "twice");
  expect_error(in_main("switch (x) { @case 2 ... 1: ; }"), "range");
  expect_error(in_main("switch (x) { @case 0 ... 256: ; }"), "range");
  expect_error(in_main("p = @&1;"), "address");
  expect_error(in_main("goto @away;"), "label");
  expect_error(in_main("switch (x) { case 1: @case 2 - 1: ; }"), "twice");
  expect_error(in_main("switch (x) { case @x: ; }"), "constant");
  expect_error(in_main("int a[1] = {1, @2};"), "too many");
  expect_error(in_main("goto in; int @a[x]; in:;"), "jump");
  expect_error(in_main("@f(1, 2);") + "int f(int a) { return a; }", "takes 1 argument");
  expect_error(in_main("@f();") + "long f(void) { return 1; }", "add a prototype");
  expect_error("int f(int); int @f(long a) { return 1; }" + in_main(""), "another type");
  expect_error("extern int e;" + in_main("x = @e;"), "never defined");
  expect_error("int a; int b = @a;" + in_main(""), "constant");
  BOOST_TEST(std::string(error_of({.files = {{"a.c", "int main() { return NULL; }"}}}).what())
                 .ends_with("#include <stddef.h>"));
}

BOOST_AUTO_TEST_CASE(one_run_lists_all_errors) {
  const Source source{.files = {{"a.c",
                                 "float f;\nint g(void) {\n  if (a) { return 1 +; }\n  int k = 0\n}\nint main() {\n  f "
                                 "= 1;\n  g(1);\n  return 1 $ 2;\n}"}}};
  const SourceError error = error_of(source);
  std::string places = place_in(source, error.position);
  for (const ir::Diagnostic& further : error.further_errors) places += " " + place_in(source, further.position);
  BOOST_TEST(places == "1:1 3:7 3:22 4:12 8:3 9:12");
}

BOOST_AUTO_TEST_CASE(blocks_that_are_left_open_are_read_once) {
  std::string text = "int main(void) { int x;\n";
  for (int block = 0; block < 40; ++block) text += "while (x) { x); x;\n";
  const Source source{.files = {{"a.c", text}}};
  const SourceError error = error_of(source);
  BOOST_TEST(place_in(source, error.position) == "2:14");
  BOOST_TEST(error.further_errors.size() == 40U);
}

BOOST_AUTO_TEST_CASE(positions_point_into_the_users_file) {
  const auto place_of_fault = [](const std::string& program) {
    return outcome_of({.files = {{"a.c", program}}}).place;
  };
  BOOST_TEST(
      place_of_fault("#define HALF(x, y) ((x) / (y))\nint main() { int z = 0;\n return 1 + HALF(HALF(4, 2), z); }") ==
      "3:13");
  BOOST_TEST(place_of_fault("#define SAME(x) x\nint main() { int z = 0;\n return SAME(1 / z); }") == "3:16");
  BOOST_TEST(place_of_fault("\xEF\xBB\xBF#line 90\r\n# 7 \"b.c\"\r\n#pragma x\r\nint ma\\\r\nin() { // "
                            "\xC3\xA9\\\r\nreturn 0;\r\n\treturn 1 / 0; }") == "7:11");
}

BOOST_AUTO_TEST_CASE(local_includes) {
  const Source source = with_files(
      "#include \"lib/a.h\"\n#include \"lib/a.h\"\n#include \"stdio.h\"\nint main() { return f(EOF + ONE); }",
      {{"src/lib/a.h", "#pragma once\n#include \"../b.h\"\nint f(int x) { return 1 / x; }"},
       {"src/b.h", "#define ONE 1"}});
  const ir::System system = lowered(source);
  const ir::Position position =
      std::ranges::find(system.checks, ir::kinds::division_by_zero, &ir::Check::kind)->position;
  BOOST_TEST(system.origin->files[position.file].name == "src/lib/a.h");
  BOOST_TEST(ir::LineIndex(system.origin->files[position.file].bytes).line(position.offset) == 3U);
  expect_error("@#include \"missing.h\"", "missing.h");
  expect_error("@#error too old", "too old");
  expect_error("#define F(a) a\nint x = @F(1, 2);", "macro");
}

BOOST_AUTO_TEST_CASE(files_are_linked) {
  BOOST_TEST(
      outcome_of({.files = {{"a.c", "static int abs(int x) { return 0; }"}, {"b.c", "int main() { return abs(-2); }"}}})
          .end == "exit 2");
  const std::string shared = "struct s { int a; }; int f(struct s); extern int g;";
  BOOST_TEST(
      outcome_of(
          {.files = {{"a.c", shared + "static int own = 1; int main() { struct s x = {2}; return f(x) + own + g; }"},
                     {"b.c", shared + "int g = 30; static int own = 400; int f(struct s x) { return x.a + own; }"}}})
          .end == "exit 433");
}

BOOST_AUTO_TEST_CASE(what_grows_out_of_a_short_text_has_limits) {
  const auto nested = [](const std::string& innermost) { return repeated("D(", 40) + innermost + repeated(")", 40); };
  expect_error("#define D(x)" + repeated(" x", 3000) + "\n@D(D(D(;)))", "more tokens");
  expect_error("#define C(x) x##x\n#define D(x) C(x)\n@" + nested("a"), "a token in a macro");
  expect_error("#define C(x) #x\n#define D(x) C(x)\n@" + nested("a"), "a token in a macro");
  const std::string text = '"' + std::string(10'000, 'a') + '"';
  expect_error("#define D(x) x x\n@" + nested(text), "more bytes");
  expect_error("#define T " + text + "\nchar* s = @" + repeated("T ", 101) + ";", "more values");
  const auto including = [](const std::string& header, std::size_t times) -> std::string {
    return error_of(with_files(repeated("#include \"a.h\"\n", times), {{"src/a.h", header}})).what();
  };
  BOOST_TEST(including("", 10'001).find("included more often") != std::string::npos);
  BOOST_TEST(including("//" + std::string(1 << 20, 'a'), 65).find("more bytes") != std::string::npos);
  std::string empty = "struct s0 {};";
  for (int level = 0; level < 60; ++level)
    empty += "struct s" + std::to_string(level + 1) + " { struct s" + std::to_string(level) + " a, b; };";
  BOOST_TEST(outcome_of(c_source(empty + "struct s60 a, b;" + in_main("a = b;"))).end == "exit 0");
}

BOOST_AUTO_TEST_CASE(limits_are_met_with_a_refusal) {
  std::string bomb = "#define A0 1+\n";
  for (int level = 1; level < 40; ++level)
    bomb += "#define A" + std::to_string(level) + repeated(" A" + std::to_string(level - 1), 9) + "\n";
  for (const std::string& program :
       {bomb + "A39", "#define F(x) x\n" + repeated("F(", 1000) + repeated(")", 1000),
        "#if " + repeated("(", 100'000) + "\n#endif", "int " + repeated("*", 100'000) + "p;",
        "int " + repeated("(", 100'000) + "p;", "int a = " + repeated("{", 100'000), repeated("struct { ", 100'000),
        in_main(repeated("x = ", 100'000) + "1;"), in_main(repeated("x ? 1 : ", 100'000) + "1;"),
        in_main(repeated("({", 100'000)), in_main(repeated("if (x) ", 100'000) + ";")}) {
    const SourceError error = error_of({.files = {{"a.c", program}}});
    const std::string last = error.further_errors.empty() ? error.what() : error.further_errors.back().message;
    BOOST_TEST(last.find("limit") != std::string::npos, program.substr(0, 60) << " gives " << last);
  }
  BOOST_TEST(
      std::string(error_of(with_files("#include \"a.h\"", {{"src/a.h", "#include \"a.h\""}})).what()).find("limit") !=
      std::string::npos);
  BOOST_TEST(
      outcome_of(c_source(in_main("return " + repeated("!", 100'001) + "x" + repeated(", 7", 10'000) + ";"))).end ==
      "exit 7");
}

BOOST_AUTO_TEST_CASE(what_would_silently_mean_something_else_is_refused) {
  expect_error(in_main("@return p;"), "'int*' does not fit in 'int'");
  expect_error("int f(void) { return @sum(2, 3); } int sum(int n, ...) { return n; }" + in_main(""), "add a prototype");
  expect_error("\n#if 0\n#@elifdef X\n#endif\n" + in_main(""), "write '#elif' with 'defined'");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace brainscan::tests
