#include "cli/samples.hpp"

#include "reports/embedded.hpp"

namespace brainscan::cli {

std::string_view sample(std::string_view path) {
  static constexpr reports::EmbeddedFile files[] = {
#include "samples.inc"
  };
  return reports::contents(files, path);
}

}  // namespace brainscan::cli
