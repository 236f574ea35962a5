#pragma once

#include <map>
#include <optional>
#include <string>

#include "checkers/run/run.hpp"

namespace brainscan::checkers {

/// The world outside a running program: its input, its output and its files.
class Host {
 public:
  /// `options` must outlive it.
  explicit Host(const RunOptions& options) : options_(options) {}
  Host(const Host&) = delete;
  ~Host();

  /// Nothing at the end of the input.
  std::optional<std::uint8_t> read(ir::Word descriptor);
  void write(ir::Word descriptor, std::string_view bytes);
  /// The descriptor, or -1.
  ir::Word open(const std::string& name, ir::Word flags, ir::Word mode);
  /// Throws std::system_error if the output cannot be written.
  void flush();

 private:
  struct Unread {
    std::string bytes;
    std::size_t taken = 0;
  };

  [[nodiscard]] bool is_programs(ir::Word descriptor) const;

  const RunOptions& options_;
  std::size_t witness_bytes_taken_ = 0;
  std::map<ir::Word, Unread> unread_;
  std::vector<int> opened_;
  ir::Word unwritten_descriptor_ = 0;
  std::string unwritten_;
};

}  // namespace brainscan::checkers
