#include "solvers/smt/z3_api.hpp"

#include <dlfcn.h>

#include "solvers/solver.hpp"

namespace brainscan::solvers {
namespace {

void* required(void* found) {
  if (found == nullptr) throw SolverError(std::string("cannot load Z3: ") + dlerror());
  return found;
}

Z3Api load() {
  void* const library = required(dlopen(BRAINSCAN_Z3_LIBRARY, RTLD_LAZY | RTLD_LOCAL));
  Z3Api api;
#define BRAINSCAN_LOAD(name) api.name = reinterpret_cast<decltype(api.name)>(required(dlsym(library, "Z3_" #name)));
  BRAINSCAN_Z3_FUNCTIONS(BRAINSCAN_LOAD)
#undef BRAINSCAN_LOAD
  return api;
}

}  // namespace

const Z3Api& z3_api() {
  static const Z3Api api = load();
  return api;
}

}  // namespace brainscan::solvers
