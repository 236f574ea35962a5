#include "reports/models/dimacs.hpp"

#include <utility>

#include "solvers/export.hpp"

namespace brainscan::reports {

void write_dimacs(checkers::Unrolling& unrolling, const std::function<void(std::string_view)>& write) {
  bool has_begun = false;
  solvers::write_dimacs(unrolling.terms, unrolling.failure, unrolling.inputs, [&](std::string_view piece) {
    if (!std::exchange(has_begun, true)) write("c Satisfiable exactly if some check fails within the bound.\n");
    write(piece);
  });
}

}  // namespace brainscan::reports
