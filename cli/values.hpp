#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

// Options' values. Each function throws std::invalid_argument, saying what was expected.
namespace brainscan::cli {

[[nodiscard]] std::uint64_t parse_number(std::string_view text, std::uint64_t least, std::uint64_t greatest);
[[nodiscard]] double parse_seconds(std::string_view text);
/// Bytes, from a number of megabytes or one with K, M, G or T.
[[nodiscard]] std::size_t parse_size(std::string_view text);
[[nodiscard]] std::vector<std::uint8_t> parse_hex(std::string_view text);
/// The place of `text` among `choices`.
[[nodiscard]] std::size_t parse_choice(std::string_view text, const std::vector<std::string_view>& choices);

/// The parts between commas.
[[nodiscard]] std::vector<std::string_view> split_list(std::string_view text);

/// The candidate that `word` is most likely a slip for, or nothing.
[[nodiscard]] std::string_view closest(std::string_view word, std::span<const std::string_view> candidates);

}  // namespace brainscan::cli
