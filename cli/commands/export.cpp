#include "checkers/bmc/unroll.hpp"
#include "cli/commands/commands.hpp"
#include "cli/output.hpp"
#include "cli/program.hpp"
#include "cli/status.hpp"
#include "ir/passes/optimise.hpp"
#include "reports/models/btor2.hpp"
#include "reports/models/dimacs.hpp"
#include "reports/models/dot.hpp"
#include "reports/models/listing.hpp"
#include "reports/models/smt2.hpp"

namespace brainscan::cli {
namespace {

checkers::Unrolling unrolled(const ir::System& system, ir::Step bound) {
  try {
    return checkers::unroll(system, bound);
  } catch (const std::length_error& error) {
    refuse(error.what(), "--to btor2 needs no unrolling.");
  }
}

std::string model_text(const Invocation& invocation, ir::System system) {
  if (invocation.model == Model::btor2) return reports::to_btor2(system);
  if (invocation.model == Model::smt2 || invocation.model == Model::dimacs) {
    checkers::Unrolling unrolling = unrolled(system, *invocation.checking.bound);
    return invocation.model == Model::smt2 ? reports::to_smt2(unrolling) : reports::to_dimacs(unrolling);
  }
  if (invocation.checking.use_passes) system = ir::optimise(std::move(system), {}).system;
  return invocation.model == Model::dot ? reports::to_dot(system) : reports::to_listing(system);
}

}  // namespace

void export_model(const Invocation& invocation) {
  Output output(invocation);
  Program program(invocation);
  ir::System system = invocation.model == Model::btor2 ? program.lower_to_single_steps() : program.lower();
  tell_warnings(system);
  output.write(model_text(invocation, std::move(system)));
  output.commit();
  leave(Status::safe);
}

}  // namespace brainscan::cli
