// A libFuzzer harness for the front ends. Whatever the bytes, a front end must refuse them with an error that lies in
// the file, or give a well-formed system.

#include <cstdio>
#include <cstdlib>
#include <set>

#include "frontends/registry.hpp"

namespace brainscan {
namespace {

void require(bool holds, const char* what) {
  if (holds) return;
  std::fprintf(stderr, "violated: %s\n", what);
  std::abort();
}

void require_well_formed(const ir::System& system, const ir::Edge& edge) {
  require(system.terms.sort(edge.guard) == ir::Sort{1}, "a guard is a truth value");
  require(edge.computed_target || edge.target < system.locations.size(), "an edge leads somewhere");
  require(edge.resume == ir::no_id || edge.resume < system.locations.size(), "a call resumes somewhere");
  std::set<ir::VariableId> assigned;
  for (const auto& [variable, value] : edge.assignments) {
    require(system.variables.at(variable).sort == system.terms.sort(value), "an assignment keeps the sort");
    require(assigned.insert(variable).second, "an edge assigns a variable once");
  }
}

void require_well_formed(const ir::System& system) {
  require(system.entry < system.locations.size(), "there is an entry");
  for (const ir::Variable& variable : system.variables) {
    require(!variable.initial || system.terms.sort(variable.initial) == variable.sort, "an initial value fits");
  }
  for (const auto& [address, location] : system.addresses)
    require(location < system.locations.size(), "an address leads somewhere");
  for (const ir::Location& location : system.locations) {
    for (const ir::Site& site : location.sites) {
      require(site.is_assumption() || site.check < system.checks.size(), "a site has its check");
      require(system.terms.sort(site.failure) == ir::Sort{1}, "a failure is a truth value");
    }
    for (const ir::Edge& edge : location.edges) require_well_formed(system, edge);
  }
}

void try_bytes(const frontends::FrontEnd& front_end, const std::string& bytes) {
  // The options follow from the length, so that ordinary programs serve as seeds.
  frontends::Source source{.files = {{"fuzzed", bytes}},
                           .check_range = bytes.size() % 2 == 0,
                           .strict = bytes.size() % 5 == 0,
                           .single_steps = bytes.size() % 3 == 0};
  if (bytes.size() % 7 == 0) source.input_length = 2;
  const auto require_in_file = [&](ir::Position position) {
    require(position.offset == ir::Position::none || position.offset <= bytes.size(), "a position is in the file");
  };
  try {
    const ir::System system = front_end.lower(source);
    require_well_formed(system);
    for (const ir::Check& check : system.checks) {
      require_in_file(check.position);
      require(check.position.pc == ir::Position::none || !system.origin->disassemble(check.position.pc).empty(),
              "a check's address holds an instruction");
    }
  } catch (const frontends::SourceError& error) {
    require_in_file(error.position);
  }
}

}  // namespace
}  // namespace brainscan

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer calls it by this name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const char* const only = std::getenv("BRAINSCAN_LANG");
  brainscan::require(only == nullptr || brainscan::frontends::front_end_named(only) != nullptr,
                     "BRAINSCAN_LANG names a language, as --lang does");
  for (const auto& front_end : brainscan::frontends::all_front_ends()) {
    if (only == nullptr || front_end.name == only) brainscan::try_bytes(front_end, std::string(data, data + size));
  }
  return 0;
}
