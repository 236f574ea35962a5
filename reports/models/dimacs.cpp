#include "reports/models/dimacs.hpp"

#include "solvers/export.hpp"

namespace brainscan::reports {

std::string to_dimacs(checkers::Unrolling& unrolling) {
  return "c Satisfiable exactly if some check fails within the bound.\n" +
         solvers::dimacs_text(unrolling.terms, unrolling.failure, unrolling.inputs);
}

}  // namespace brainscan::reports
