#include "platform/descriptor.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <system_error>

namespace brainscan::platform {
namespace {

/// 0 for a pipe or a device.
std::size_t known_size(int descriptor) {
  struct stat status {};
  return fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) ? static_cast<std::size_t>(status.st_size) : 0;
}

}  // namespace

Descriptor::Descriptor(int number) : number_(number) {
  if (number < 0) throw std::system_error(errno, std::generic_category());
}

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

std::string read_bytes(int descriptor, std::size_t limit) {
  std::string bytes;
  bytes.reserve(std::min(limit, known_size(descriptor)));
  std::array<char, 1U << 16U> piece;  // Left as it is: untouched pages cost nothing.
  while (bytes.size() < limit) {
    const ssize_t size = read(descriptor, piece.data(), std::min(piece.size(), limit - bytes.size()));
    if (size == 0) break;
    if (size > 0) bytes.append(piece.data(), static_cast<std::size_t>(size));
    if (size < 0 && errno != EINTR) throw std::system_error(errno, std::generic_category());
  }
  return bytes;
}

bool write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(descriptor, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
  }
  return true;
}

}  // namespace brainscan::platform
