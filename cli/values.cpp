#include "cli/values.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <numeric>
#include <stdexcept>
#include <utility>

#include "reports/format.hpp"

namespace brainscan::cli {
namespace {

template <class Number, class... Base>
bool is_all_number(std::string_view text, Number& number, Base... base) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base...);
  return error == std::errc{} && end == text.data() + text.size();
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t column = 1; column < row.size(); ++column) {
      const std::size_t replaced = diagonal + (letter == b[column - 1] ? 0 : 1);
      diagonal = std::exchange(row[column], std::min({replaced, row[column] + 1, row[column - 1] + 1}));
    }
  }
  return row.back();
}

}  // namespace

std::uint64_t parse_number(std::string_view text, std::uint64_t least, std::uint64_t greatest) {
  std::uint64_t number = 0;
  if (is_all_number(text, number) && number >= least && number <= greatest) return number;
  throw std::invalid_argument(reports::formatted("a whole number from {} to {}", least, greatest));
}

double parse_seconds(std::string_view text) {
  constexpr double longest = 1e8;  // Clocks count nanoseconds in 63 bits.
  double seconds = 0;
  if (text.ends_with('s')) text.remove_suffix(1);
  if (is_all_number(text, seconds) && seconds > 0) return std::min(seconds, longest);
  throw std::invalid_argument("a number of seconds above 0");
}

std::size_t parse_size(std::string_view text) {
  constexpr std::string_view units = "KMGT";
  constexpr double largest = 1e18;
  const std::size_t end = std::min(text.find_first_not_of("0123456789."), text.size());
  std::string unit(end == text.size() ? "M" : text.substr(end));
  for (char& letter : unit) letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
  const std::size_t power = units.find(unit[0]);
  const bool is_unit =
      power != std::string_view::npos && (unit.size() == 1 || unit.substr(1) == "B" || unit.substr(1) == "IB");
  double number = 0;
  if (!is_unit || !is_all_number(text.substr(0, end), number) || number <= 0) {
    throw std::invalid_argument("a size such as 500M or 4G");
  }
  return static_cast<std::size_t>(
      std::min(number * static_cast<double>(std::size_t{1} << (10 * (power + 1))), largest));
}

std::vector<std::uint8_t> parse_hex(std::string_view text) {
  std::vector<std::uint8_t> bytes;
  for (; !text.empty(); text.remove_prefix(2)) {
    if (text.size() == 1 || !is_all_number(text.substr(0, 2), bytes.emplace_back(), 16)) {
      throw std::invalid_argument("two hexadecimal digits for each byte");
    }
  }
  return bytes;
}

std::size_t parse_choice(std::string_view text, const std::vector<std::string_view>& choices) {
  const auto found = std::ranges::find(choices, text);
  if (found != choices.end()) return static_cast<std::size_t>(found - choices.begin());
  std::string list;
  for (const std::string_view& choice : choices)
    reports::add_to_list(list, choice, &choice == &choices.back() ? " or " : ", ");
  throw std::invalid_argument(list);
}

std::vector<std::string_view> split_list(std::string_view text) {
  std::vector<std::string_view> parts;
  for (std::size_t comma = 0; comma != std::string_view::npos; text.remove_prefix(comma + 1)) {
    comma = text.find(',');
    parts.push_back(text.substr(0, comma));
  }
  return parts;
}

std::string_view closest(std::string_view word, std::span<const std::string_view> candidates) {
  std::string_view best;
  std::size_t least = word.size() > 4 ? 3 : 2;
  for (const std::string_view candidate : candidates) {
    if (const std::size_t distance = edit_distance(word, candidate); distance < least) {
      least = distance;
      best = candidate;
    }
  }
  return best;
}

}  // namespace brainscan::cli
