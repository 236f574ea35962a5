#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

// {fmt} behind one function, so that its machinery is compiled once instead of in every file.
namespace brainscan::reports {

void append_formatted(std::string& out, fmt::string_view pattern, fmt::format_args arguments);

template <class... T>
void put(std::string& out, fmt::format_string<T...> pattern, T&&... arguments) {
#if FMT_VERSION >= 100000
  append_formatted(out, pattern.get(), fmt::make_format_args(arguments...));
#else
  append_formatted(out, pattern, fmt::make_format_args(arguments...));
#endif
}

template <class... T>
[[nodiscard]] std::string formatted(fmt::format_string<T...> pattern, T&&... arguments) {
  std::string out;
  put(out, pattern, std::forward<T>(arguments)...);
  return out;
}

/// "1 check", "2 checks".
[[nodiscard]] std::string counted(std::uint64_t count, std::string_view noun);

/// "0.4 ms", "12 ms", "1.52 s".
[[nodiscard]] std::string duration_text(double seconds);

/// Adds `item` to a list, behind `separator` unless it is the first.
void add_to_list(std::string& list, std::string_view item, std::string_view separator = ", ");

}  // namespace brainscan::reports
