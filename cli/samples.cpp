#include "cli/samples.hpp"

#include "cli/status.hpp"
#include "reports/embedded.hpp"
#include "reports/format.hpp"

namespace brainscan::cli {

std::string_view sample(std::string_view name) {
  static constexpr reports::EmbeddedFile files[] = {
#include "samples.inc"
  };
  std::string names;
  for (const auto& [path, text] : files) {
    if (path == name.substr(sample_prefix.size())) return text;
    reports::add_to_list(names, path);
  }
  refuse("the demos have no such program", "They have " + names + '.', name);
}

}  // namespace brainscan::cli
