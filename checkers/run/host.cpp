#include "checkers/run/host.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <system_error>
#include <utility>

namespace brainscan::checkers {
namespace {

constexpr std::size_t buffer_size = std::size_t{1} << 16U;

/// The bits of Linux's generic `open` flags that mean the same on every host: access mode, create, exclusive, truncate
/// and append.
constexpr ir::Word portable_open_flags = O_ACCMODE | O_CREAT | O_EXCL | O_TRUNC | O_APPEND;

}  // namespace

Host::~Host() {
  for (const int descriptor : opened_) ::close(descriptor);
}

bool Host::is_programs(ir::Word descriptor) const {
  return descriptor <= STDERR_FILENO ||
         std::ranges::any_of(opened_, [&](int own) { return std::cmp_equal(own, descriptor); });
}

std::optional<std::uint8_t> Host::read(ir::Word descriptor) {
  if (options_.witness) {
    const std::vector<std::uint8_t>& input = options_.witness->input;
    return witness_bytes_taken_ < input.size() ? std::optional{input[witness_bytes_taken_++]} : std::nullopt;
  }
  if (!is_programs(descriptor)) return std::nullopt;
  Unread& unread = unread_[descriptor];
  if (unread.taken == unread.bytes.size()) {
    flush();  // A prompt must show before the program waits for the answer.
    unread.bytes.resize(buffer_size);
    unread.bytes.resize(static_cast<std::size_t>(
        std::max<ssize_t>(::read(static_cast<int>(descriptor), unread.bytes.data(), buffer_size), 0)));
    unread.taken = 0;
    if (unread.bytes.empty()) return std::nullopt;
  }
  return static_cast<std::uint8_t>(unread.bytes[unread.taken++]);
}

void Host::write(ir::Word descriptor, std::string_view bytes) {
  if (options_.on_output) return options_.on_output(descriptor, bytes);
  if (!is_programs(descriptor) || descriptor == STDIN_FILENO) return;
  if (descriptor != unwritten_descriptor_ || unwritten_.size() >= buffer_size) flush();
  unwritten_descriptor_ = descriptor;
  unwritten_ += bytes;
}

ir::Word Host::open(const std::string& name, ir::Word flags, ir::Word mode) {
  flush();
  const int descriptor =
      ::open(name.c_str(), static_cast<int>(flags & portable_open_flags), static_cast<mode_t>(mode & 0777U));
  if (descriptor >= 0) opened_.push_back(descriptor);
  return static_cast<ir::Word>(descriptor);
}

void Host::flush() {
  const std::string bytes = std::exchange(unwritten_, {});
  for (std::string_view rest = bytes; !rest.empty();) {
    const ssize_t written = ::write(static_cast<int>(unwritten_descriptor_), rest.data(), rest.size());
    if (written < 0) throw std::system_error(errno, std::generic_category(), "cannot write the program's output");
    rest.remove_prefix(static_cast<std::size_t>(written));
  }
}

}  // namespace brainscan::checkers
