#include "reports/fingerprints.hpp"

#include <boost/locale/utf.hpp>
#include <iterator>
#include <unordered_map>

#include "reports/format.hpp"

namespace brainscan::reports {
namespace {

/// A line's hash is a polynomial in so many UTF-16 code units from its start, leaving out spaces and tabs.
constexpr std::size_t hashed_units = 100;
constexpr std::uint64_t hash_base = 37;
constexpr char16_t end_of_file = 0xFFFF;
constexpr char16_t replacement_character = 0xFFFD;

}  // namespace

std::vector<Fingerprints::Line> Fingerprints::hash_lines(std::string_view text) {
  namespace utf = boost::locale::utf;
  std::u16string units;
  std::vector<std::size_t> starts{0};
  char previous = 0;
  for (const char *next = text.data(), *end = next + text.size(); next != end;) {
    const char* const first = next;
    utf::code_point point = utf::utf_traits<char>::decode(next, end);
    if (point == utf::illegal || point == utf::incomplete) {
      point = replacement_character;
      next = first + 1;
    }
    const bool is_left_out = point == ' ' || point == '\t' || (point == '\n' && previous == '\r');
    if (!is_left_out) utf::utf_traits<char16_t>::encode(point == '\r' ? '\n' : point, std::back_inserter(units));
    if (point == '\n') starts.push_back(units.size());
    previous = *first;
  }
  (units += end_of_file).append(hashed_units, 0);

  std::vector<Line> lines;
  lines.reserve(starts.size());
  std::unordered_map<std::uint64_t, std::uint32_t> occurrences;
  for (const std::size_t start : starts) {
    std::uint64_t hash = 0;
    for (const char16_t unit : std::u16string_view(units).substr(start, hashed_units)) hash = hash * hash_base + unit;
    lines.push_back({hash, ++occurrences[hash]});
  }
  return lines;
}

std::string Fingerprints::next(std::string_view rule, ir::Position position) {
  std::string name = formatted("{:x}:1", position.pc);
  if (const auto at = places_->line_column(position)) {
    std::vector<Line>& lines = files_[position.file];
    if (lines.empty()) lines = hash_lines(places_->origin().files[position.file].bytes);
    const Line& line = lines.at(at->line - 1);
    name = formatted("{:x}:{}", line.hash, line.occurrence);
  }
  const std::size_t use = ++uses_[{position.file, std::string(rule), name}];
  return use == 1 ? name : formatted("{}.{}", name, use);
}

}  // namespace brainscan::reports
