#include "reports/models/smt2.hpp"

#include "solvers/export.hpp"

namespace brainscan::reports {

std::string to_smt2(checkers::Unrolling& unrolling) {
  return "; Satisfiable exactly if some check fails within the bound.\n" +
         solvers::smt2_text(unrolling.terms, unrolling.failure, unrolling.inputs);
}

}  // namespace brainscan::reports
