#include "reports/format.hpp"

#include <fmt/format.h>

namespace brainscan::reports {

void append_formatted(std::string& out, fmt::string_view pattern, fmt::format_args arguments) {
  fmt::memory_buffer buffer;
  fmt::vformat_to(fmt::appender(buffer), pattern, arguments);
  out.append(buffer.data(), buffer.size());
}

std::string counted(std::uint64_t count, std::string_view noun) {
  return formatted("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string duration_text(double seconds) {
  if (seconds >= 1) return formatted("{:.2f} s", seconds);
  return formatted("{:.{}f} ms", seconds * 1000, seconds < 0.01 ? 1 : 0);
}

void add_to_list(std::string& list, std::string_view item, std::string_view separator) {
  if (!list.empty()) list += separator;
  list += item;
}

}  // namespace brainscan::reports
