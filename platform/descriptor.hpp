#pragma once

#include <string>
#include <string_view>
#include <utility>

namespace brainscan::platform {

/// An open file, which is closed with this object.
class Descriptor {
 public:
  Descriptor() = default;
  /// Takes what a call such as `open` gave. Throws std::system_error with `errno` if that is negative.
  explicit Descriptor(int number);
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  /// Negative if nothing is open.
  [[nodiscard]] int number() const { return number_; }

 private:
  int number_ = -1;
};

/// Up to `limit` bytes from where a descriptor stands. Throws std::system_error.
[[nodiscard]] std::string read_bytes(int descriptor, std::size_t limit);

/// Gives false, with `errno` set, if not all could be written.
[[nodiscard]] bool write_all(int descriptor, std::string_view bytes);

}  // namespace brainscan::platform
