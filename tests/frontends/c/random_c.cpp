#include "tests/frontends/c/random_c.hpp"

#include <fmt/format.h>

#include <vector>

#include "tests/support/dice.hpp"

namespace brainscan::tests {
namespace {

using fmt::format;

// Each choice is made in a statement of its own, since C++ leaves the order of arguments open too.
class Writer {
 public:
  explicit Writer(unsigned seed) : dice_(seed), seed_(seed), is_tame_(seed % 2 == 0) {}

  std::string program() {
    std::string text = "struct s@ { " + declaration("a") + "; " + declaration("row[3]") + "; ";
    text += declaration("b") + "; };\nstatic struct s@ g@[2] = {{1, {2}, 3}, [1].row[1] = 9};\n";
    text += "static " + declaration("m@[2][3]") + " = {1, 2, 3, {4}};\n";
    text += "static struct s@ mix@(struct s@ x, long by) { x.a = by; x.row[1] ^= x.b; return x; }\n";
    text += "static unsigned sum@(const unsigned char* p, int n) { return n ? *p + 3 * sum@(p + 1, n - 1) : 0; }\n";
    text += "void run_@(void) {\n";
    for (int index = 0; index < variables; ++index) {
      text += declaration(format("v{}", index));
      text += format(" = {};\n", literal());
    }
    const std::string element = type();
    text += format("{0} a[4] = {{5, 6}}, *p = a, *h = calloc(4, sizeof *h);\n", element);
    text += "struct s@ s = {7}, *q = &s; unsigned char bytes[8] = \"abc\";\n";
    for (int count = 0; count < 12; ++count) text += statement(0);
    for (int index = 0; index < variables; ++index) text += format("printf(\"%lld \", (long long) v{});\n", index);
    text +=
        "printf(\"%lu %lx %u\\n\", (unsigned long) a[1] + s.a + g@[1].row[1], (unsigned long) m@[1][2], sum@(bytes, "
        "8));\n}\n";
    std::string named;
    for (const char character : text) named += character == '@' ? std::to_string(seed_) : std::string(1, character);
    return named;
  }

 private:
  static constexpr int variables = 6;

  std::string type() {
    return dice_.pick({"char", "unsigned char", "short", "unsigned short", "int", "int", "unsigned", "long",
                       "unsigned long", "long long", "_Bool"});
  }

  std::string declaration(const std::string& name) { return type() + " " + name; }

  std::string literal() {
    if (!dice_.one_in(is_tame_ ? 8 : 3)) return std::to_string(dice_.below(9));
    return dice_.pick({"-1", "-7", "'z'", "'\\377'", "255", "0x8000", "65535u", "31", "32", "2147483647", "0x80000000",
                       "4294967295", "(-2147483647 - 1)", "0x7fffffffffffffff", "-1UL", "077", "sizeof(struct s@)",
                       "3000000000LL"});
  }

  std::string variable() { return format("v{}", dice_.below(variables)); }

  /// The sanitizers see an overrun only near its array, and none within a struct or from a row by way of a pointer.
  std::string index(unsigned length) {
    return format("(unsigned char) {} % {}", variable(), length + (!is_tame_ && dice_.one_in(6) ? 1 : 0));
  }

  std::string place() {
    switch (dice_.below(14)) {
      case 0: return format("a[{}]", index(4));
      case 1: return format("h[{}]", index(4));
      case 2: return "*p";
      case 3: return format("m@[{}][{}]", dice_.pick({"0", "1"}), "v0 & 1");
      case 4: return dice_.pick({"s.a", "q->b", "g@[1].a", "g@[v1 & 1].row[2]", "q->row[v2 & 1]"});
      case 5: return format("bytes[{}]", index(8));
      default: return variable();
    }
  }

  std::string expression(unsigned depth) {
    if (depth == 0 || dice_.one_in(5)) return dice_.one_in(4) ? literal() : place();
    // `id` keeps a compiler from folding away an operation, and the sanitizer's check with it.
    const std::string left = format("id({})", expression(depth - 1));
    switch (dice_.below(8)) {
      case 0: return format("({}{})", dice_.pick({"-", "~", "!", "+"}), left);
      case 1: return format("(({}) {})", type(), left);
      default: break;
    }
    const std::string right = format("id({})", expression(depth - 1));
    if (dice_.one_in(8)) return format("({} ? {} : {})", left, right, place());
    const std::string op =
        dice_.pick({"+", "-", "*", "/", "%", "<<", ">>", "&", "|", "^", "<", "<=", "==", "!=", ">", "&&", "||"});
    if (!is_tame_ && dice_.one_in(3)) return format("({} {} {})", left, op, right);
    if (op == "<<" || op == ">>")
      return format("({} {} ({} & 7))", op == "<<" ? "(unsigned char) " + left : left, op, right);
    return format("({} {} {})", left, op, op == "/" || op == "%" ? format("({} | 2)", right) : right);
  }

  std::string block(unsigned depth) {
    std::string text = "{\n";
    for (std::size_t count = dice_.below(3) + 1; count > 0; --count) text += statement(depth + 1);
    return text + "}\n";
  }

  std::string compound(unsigned depth) {
    const std::string condition = expression(2);
    const std::string first = block(depth);
    const std::string second = block(depth);
    const unsigned number = names_++;
    switch (dice_.below(5)) {
      case 0: return format("if ({}) {} else {}", condition, first, second);
      case 1:
        return format("for (int i = 0; i < 3; i++) {{ {} if ({}) {}; {} }}\n", first, condition,
                      dice_.pick({"break", "continue"}), second);
      case 2: return format("{{ int n{0} = 2; do {1} while (n{0}-- && {2}); }}\n", number, first, condition);
      case 3:
        return format("switch ({} & 3) {{ case 1: {} default: {} break; case 2: v0 = 1; }}\n", condition, first,
                      second);
      default: return format("if ({1}) goto l{0}; {2} l{0}: {3}", number, condition, first, second);
    }
  }

  std::string statement(unsigned depth) {
    if (depth < 2 && dice_.one_in(4)) return compound(depth);
    switch (dice_.below(14)) {
      case 0: return format("p = {} + {};\n", dice_.pick({"a", "h"}), "(v3 & 3)");
      case 1: return format("s = mix@(g@[v4 & 1], {});\n", expression(1));
      case 2:
        return dice_
            .pick({"g@[0] = *q;\n", "q = &g@[1];\n", "memset(a, v5, sizeof a);\n",
                   "memmove(a + 1, a, 3 * sizeof *a);\n", "memcpy(h, a, sizeof a);\n"})
            .append(";");
      case 3:
        return dice_.pick({"memcpy(bytes, &g@[1].b, sizeof g@[1].b);\n", "p = a; h = realloc(h, 4 * sizeof *h);\n",
                           is_tame_ ? ";\n" : "if (v1 == 3) free(h);\n"});
      case 4:
        return format("printf(\"%{} \", (int) {});\n", dice_.pick({"d", "5u", "-4x|", "+.3d", "#o", "hhd", "08X"}),
                      variable());
      case 5: return format("{{ {0} t[(v2 & 3) + 1]; t[0] = v1; v0 = t[0] ^ sizeof t; }}\n", type());
      default: break;
    }
    // Only the value can fault, so that the order of the two sides does not matter.
    const std::string target = variable();
    const std::string value = expression(3);
    if (dice_.one_in(3)) return format("{{ long long t = {}; {} = t; }}\n", value, place());
    if (dice_.one_in(5)) return format("{}{};\n", target, dice_.pick({"++", "--"}));
    return format("{} {} id({});\n", target, dice_.pick({"=", "=", "+=", "-=", "^=", "|=", is_tame_ ? "&=" : "*="}),
                  value);
  }

  Dice dice_;
  unsigned seed_;
  bool is_tame_;  ///< It avoids most faults, so that it gets to its end.
  unsigned names_ = 0;
};

}  // namespace

std::string random_c(unsigned seed) {
  std::string text = Writer(seed).program();
  // A _Bool that `memset` has filled holds no valid value.
  for (std::size_t at = 0;
       text.find("_Bool a[4]") != std::string::npos && (at = text.find("memset(a, v5")) != std::string::npos;)
    text.replace(at, 12, "memset(a, 1");
  return text;
}

}  // namespace brainscan::tests
