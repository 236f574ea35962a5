#include "cli/limits.hpp"

#include <sys/resource.h>

#include <algorithm>

#include "platform/linux.hpp"

namespace brainscan::cli {

void fit_to_process_limits(checkers::Options& options) {
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    rlimit limit{};
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) continue;
    platform::economise_address_space();
    // Ours counts only the pages in use. Theirs also counts stacks, libraries and the spare room of containers.
    options.memory_limit = std::min<std::size_t>(options.memory_limit, limit.rlim_cur / 3 * 2);
  }
}

}  // namespace brainscan::cli
