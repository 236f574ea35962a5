#include "reports/escape.hpp"

#include <algorithm>
#include <boost/locale/utf.hpp>
#include <cctype>

#include "reports/format.hpp"

namespace brainscan::reports {
namespace {

/// The bytes of the character that `text` starts with, or 0 if that is not fit to be shown.
std::size_t harmless_size(std::string_view text) {
  namespace utf = boost::locale::utf;
  const char* end = text.data();
  const utf::code_point point = utf::utf_traits<char>::decode(end, text.data() + text.size());
  const bool is_control = point < 0x20 || (point >= 0x7F && point < 0xA0);
  const bool reorders = (point >= 0x2028 && point <= 0x202E) || (point >= 0x2066 && point <= 0x2069);
  const bool is_invalid = point == utf::illegal || point == utf::incomplete || point == 0xFFFE || point == 0xFFFF;
  return is_control || reorders || is_invalid ? 0 : static_cast<std::size_t>(end - text.data());
}

/// Writes harmful bytes in hexadecimal, and a backslash before each of `specials`.
std::string escaped(std::string_view text, std::string_view specials, std::string_view tab) {
  const auto is_plain = [](char byte) { return byte >= ' ' && byte <= '~'; };
  if (specials.empty() && std::ranges::all_of(text, is_plain)) return std::string(text);
  std::string out;
  out.reserve(text.size());
  while (!text.empty()) {
    const std::size_t size = harmless_size(text);
    if (text[0] == '\t') {
      out += tab;
    } else if (size == 0) {
      put(out, "\\x{:02x}", static_cast<unsigned char>(text[0]));
    } else {
      if (specials.find(text[0]) != std::string_view::npos) out += '\\';
      out += text.substr(0, size);
    }
    text.remove_prefix(std::max<std::size_t>(size, 1));
  }
  return out;
}

bool is_alphanumeric_or(char byte, std::string_view others) {
  return std::isalnum(static_cast<unsigned char>(byte)) != 0 || others.find(byte) != std::string_view::npos;
}

std::string with_entities(std::string_view text, std::string_view specials) {
  std::string out;
  for (const char byte : text) {
    if (specials.find(byte) == std::string_view::npos) {
      out += byte;
    } else {
      put(out, "&#{};", static_cast<int>(byte));
    }
  }
  return out;
}

}  // namespace

std::string printable(std::string_view text) { return escaped(text, "", " "); }

std::string shell_word(std::string_view text) {
  const auto is_plain = [](char byte) { return is_alphanumeric_or(byte, "_-+./:=,@%"); };
  if (!text.empty() && std::ranges::all_of(text, is_plain)) return std::string(text);
  if (printable(text) != text) return "$'" + escaped(text, "\\'", "\\t") + "'";
  std::string out = "'";
  for (const char byte : text) out += byte == '\'' ? std::string("'\\''") : std::string(1, byte);
  return out + "'";
}

std::string string_literal(std::span<const std::uint8_t> bytes) {
  std::string out = "\"";
  for (const std::uint8_t byte : bytes) {
    if (byte == '\n') {
      out += "\\n";
    } else if (byte < 0x20 || byte >= 0x7F) {
      put(out, "\\x{:02x}", byte);
    } else {
      if (byte == '"' || byte == '\\') out += '\\';
      out += static_cast<char>(byte);
    }
  }
  return out + '"';
}

// Graphviz expands entities in labels, so an ampersand must be one itself.
std::string dot_text(std::string_view text) { return with_entities(escaped(printable(text), "\\\"", " "), "&"); }

std::string html_text(std::string_view text) { return with_entities(printable(text), "&<>\"'"); }

std::string uri_path(std::string_view path) {
  std::string out = path.starts_with('/') ? "file://" : "";
  for (const char byte : path) {
    if (is_alphanumeric_or(byte, "/-._~")) {
      out += byte;
    } else {
      put(out, "%{:02X}", static_cast<unsigned char>(byte));
    }
  }
  return out;
}

std::string hex(std::span<const std::uint8_t> bytes) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string out;
  for (const std::uint8_t byte : bytes) {
    out += digits[byte / 16];
    out += digits[byte % 16];
  }
  return out;
}

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  bool is_in_colour_code = false;
  for (const char byte : text) {
    if (byte == '\x1b' || is_in_colour_code) {
      is_in_colour_code = byte != 'm';
    } else if (!continues_character(byte)) {
      ++width;
    }
  }
  return width;
}

std::string shortened(std::string_view text, std::size_t limit) {
  if (text.size() <= limit) return printable(text);
  while (limit > 0 && continues_character(text[limit])) --limit;
  return printable(text.substr(0, limit)) + "...";
}

}  // namespace brainscan::reports
