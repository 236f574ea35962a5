#include "checkers/run/memory_use.hpp"

#include <unistd.h>

#include <cstdio>

namespace brainscan::checkers {

std::size_t memory_in_use() {
  std::FILE* statistics = std::fopen("/proc/self/statm", "re");
  if (statistics == nullptr) return 0;
  std::size_t resident_pages = 0;
  if (std::fscanf(statistics, "%*u %zu", &resident_pages) != 1) resident_pages = 0;
  std::fclose(statistics);
  return resident_pages * static_cast<std::size_t>(::sysconf(_SC_PAGESIZE));
}

}  // namespace brainscan::checkers
