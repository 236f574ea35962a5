#include "ir/validate.hpp"

#include <boost/test/unit_test.hpp>

#include "checkers/check.hpp"

namespace brainscan::ir {
namespace {

/// A loop that reads a byte, stores it on a tape and moves on.
struct Fixture {
  Fixture() {
    system.add_location();
    system.add_site(0, system.add_check({kinds::mark}), terms.eq(system.term(byte), 7));
    const Term stored = terms.write(system.term(tape), system.term(cursor), system.term(byte));
    system.add_edge(0, {.assignments = {{cursor, terms.add(system.term(cursor), 1)}, {tape, stored}},
                        .target = 0,
                        .effect = {Effect::Kind::read_byte, {terms.constant(0, 64)}, {byte}}});
  }

  Edge& edge() { return system.locations[0].edges[0]; }
  void expect(std::string_view complaint) {
    const auto says_so = [&](const InvalidSystem& error) {
      return std::string_view(error.what()).find(complaint) != std::string_view::npos;
    };
    BOOST_CHECK_EXCEPTION(validate(system), InvalidSystem, says_so);
  }

  System system;
  Terms& terms = system.terms;
  VariableId byte = system.add_variable({.name = "byte", .sort = {8}, .initial = terms.constant(0, 8)});
  VariableId cursor =
      system.add_variable({.name = "cursor", .sort = {64}, .initial = terms.constant(0, 64), .greatest = 1U << 30U});
  VariableId tape = system.add_variable(
      {.name = "tape", .sort = {8, 64}, .initial = terms.fill(terms.constant(0, 8), 64), .cursor = cursor});
};

using Damage = std::pair<std::string_view, void (*)(Fixture&)>;

const std::vector<Damage> damages{
    {"the entry is no location", [](Fixture& f) { f.system.entry = 1; }},
    {"location 0: an edge needs either a target", [](Fixture& f) { f.edge().target = 1; }},
    {"a guard is no truth value", [](Fixture& f) { f.edge().guard = f.system.term(f.byte); }},
    {"two guards hold at once", [](Fixture& f) { f.system.add_edge(0, {.target = 0}); }},
    {"a cost does not have 64 bits", [](Fixture& f) { f.edge().cost = f.terms.constant(1, 8); }},
    {"assigns one variable twice",
     [](Fixture& f) { f.edge().assignments.push_back(Assignment(f.edge().assignments[0])); }},
    {"its variable's sort",
     [](Fixture& f) {
       f.edge().assignments.push_back({f.byte, f.system.term(f.cursor)});
     }},
    {"from another arena", [](Fixture& f) { f.edge().guard = Term{9999}; }},
    {"a leaf is no variable", [](Fixture& f) { f.edge().guard = f.terms.variable(77, {1}); }},
    {"operands of the wrong sorts",
     [](Fixture& f) {
       f.edge().guard = f.terms.eq(f.terms.bit_xor(f.system.term(f.cursor), f.system.term(f.byte)), 1);
     }},
    {"a site's check does not exist", [](Fixture& f) { f.system.checks.clear(); }},
    {"read_byte needs a byte", [](Fixture& f) { f.edge().effect.results.clear(); }},
    {"variable 0: its initial value rests on a cycle",
     [](Fixture& f) { f.system.variables[f.byte].initial = f.terms.add(f.system.term(f.byte), 1); }},
    {"above its variable's greatest",
     [](Fixture& f) { f.system.variables[f.cursor].initial = f.terms.constant(1U << 31U, 64); }},
    {"a cursor moves by more than a constant",
     [](Fixture& f) { f.edge().assignments[0].value = f.terms.zext(f.system.term(f.byte), 64); }},
    {"an array with a cursor is accessed elsewhere",
     [](Fixture& f) { f.edge().guard = f.terms.eq(f.terms.read(f.system.term(f.tape), f.terms.constant(0, 64)), 1); }},
    {"used as a whole", [](Fixture& f) { f.edge().assignments[1].value = f.system.variables[f.tape].initial; }},
    {"its block_sizes is no array", [](Fixture& f) { f.system.variables[f.tape].block_sizes = f.byte; }},
};

}  // namespace

BOOST_AUTO_TEST_CASE(each_broken_rule_is_named) {
  BOOST_CHECK_NO_THROW(validate(Fixture().system));
  for (const auto& [complaint, damage] : damages) {
    BOOST_TEST_INFO_SCOPE(complaint);
    Fixture fixture;
    damage(fixture);
    fixture.expect(complaint);
    BOOST_CHECK_THROW(static_cast<void>(checkers::check(fixture.system, {})), InvalidSystem);
  }
}

}  // namespace brainscan::ir
