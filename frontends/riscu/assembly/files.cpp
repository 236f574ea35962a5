#include "frontends/riscu/assembly/files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

namespace brainscan::frontends::riscu {
namespace {

/// gcc sends a `.S` file through C's preprocessor. To take its lines for comments would change the program.
void refuse_preprocessor_lines(std::string_view text, std::uint32_t file) {
  constexpr std::array<std::string_view, 6> directives{"#include", "#define", "#if ", "#if(", "#ifdef", "#ifndef"};
  for (std::size_t at = text.find('#'); at != std::string_view::npos; at = text.find('#', at + 1)) {
    const std::size_t before = at == ir::byte_order_mark_size(text) ? text.npos : text.find_last_not_of(" \t", at - 1);
    if (before != text.npos && text[before] != '\n') continue;
    if (std::ranges::none_of(directives, [&](std::string_view name) { return text.substr(at).starts_with(name); })) {
      continue;
    }
    throw SourceError({.offset = static_cast<std::uint32_t>(at), .file = file},
                      "this line is for C's preprocessor; check what gcc -E makes of the file");
  }
}

}  // namespace

Files::Files(const Source& source, ir::Origin& origin) : source_(&source), origin_(&origin) {
  for (const ir::SourceFile& file : source.files) add(file.bytes, {});
}

void Files::add(const std::string& text, ir::Position where) {
  bytes_ += text.size();
  if (bytes_ > most_text_bytes) {
    throw SourceError(where,
                      fmt::format("the program exceeds the limit of {} MiB of assembly", most_text_bytes >> 20U));
  }
  files_.push_back({text});
}

std::span<const Statement> Files::statements(std::uint32_t file) {
  auto& [text, statements] = files_[file];
  if (statements) return *statements;
  if (origin_->files[file].name.ends_with(".S")) refuse_preprocessor_lines(text, file);
  return statements.emplace(parse_assembly(text, {.file = file}, false));
}

std::array<std::string, 2> Files::places_for(const std::string& path, ir::Position where) const {
  return {(std::filesystem::path(origin_->files[where.file].name).parent_path() / path).lexically_normal(), path};
}

ir::SourceFile Files::read(const std::string& path, ir::Position where) const {
  for (const std::string& place : places_for(path, where)) {
    if (auto bytes = source_->read_include ? source_->read_include(place) : std::nullopt) {
      return {place, std::move(*bytes)};
    }
  }
  throw SourceError(where, fmt::format("cannot find the file '{}'", path));
}

std::uint32_t Files::include(const std::string& path, ir::Position where) {
  std::vector<ir::SourceFile>& known = origin_->files;
  const auto number_of = [&](const std::string& name) {
    const auto is_it = [&](const ir::SourceFile& file) {
      return std::filesystem::path(file.name).lexically_normal() == name;
    };
    return static_cast<std::uint32_t>(std::ranges::find_if(known, is_it) - known.begin());
  };
  if (const std::uint32_t number = number_of(places_for(path, where)[0]); number < known.size()) return number;
  ir::SourceFile file = read(path, where);
  const std::uint32_t number = number_of(file.name);
  if (number == known.size()) {
    add(file.bytes, where);
    known.push_back(std::move(file));
  }
  return number;
}

std::string Files::read_binary(const std::string& path, ir::Position where) const { return read(path, where).bytes; }

}  // namespace brainscan::frontends::riscu
