#include "frontends/c/library/headers.hpp"

#include <algorithm>
#include <array>

#include "frontends/c/library/embedded.hpp"
#include "frontends/c/syntax/errors.hpp"

namespace brainscan::frontends::c {

std::optional<std::string_view> standard_header(std::string_view name) {
  // Programs often include these without need. What they lack is refused where it is used.
  constexpr std::array<std::string_view, 12> plain{"string.h", "strings.h", "ctype.h",  "math.h",
                                                   "time.h",   "errno.h",   "float.h",  "malloc.h",
                                                   "memory.h", "fcntl.h",   "locale.h", "signal.h"};
  if (std::ranges::count(plain, name) > 0) name = "stddef.h";
  return embedded_file("include/" + std::string(name == "sys/types.h" ? "unistd.h" : name));
}

std::string_view predefined_macros() { return *embedded_file("include/predefined.h"); }

std::string_view name_defined_by(std::span<const Token> line) {
  if (line[0].is("typedef"))
    return std::find_if(line.rbegin(), line.rend(), [](const Token& token) { return token.kind == Token::Kind::name; })
        ->text;
  return line.size() > 2 && line[1].is("define") ? line[2].text : "";
}

void refuse_header(ir::Position position, std::string_view name) {
  const bool is_for_threads = name == "pthread.h" || name == "threads.h" || name == "stdatomic.h" || name == "omp.h";
  refuse_unsupported(position,
                     "the header <" + std::string(name.substr(0, 80)) + (is_for_threads ? ">, for threads," : ">"));
}

}  // namespace brainscan::frontends::c
