#include "solvers/export.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "solvers/arrays.hpp"
#include "solvers/gates/blaster.hpp"
#include "solvers/gates/encoder.hpp"
#include "solvers/smt/printer.hpp"

namespace brainscan::solvers {
namespace {

using ir::Term;

/// The axioms, and last the formula.
std::vector<Term> assertions(Arrays& arrays, Term formula) {
  const Term lowered = arrays.lower(formula);
  arrays.add_all_axioms();
  std::vector<Term> all = arrays.take_axioms();
  all.push_back(lowered);
  return all;
}

/// One comment for each input, or for each element that is read of an array.
std::string input_comments(const ir::Terms& terms, const Arrays& arrays, Inputs inputs, char comment_mark,
                           const std::function<std::string(Term)>& spell) {
  tsl::robin_map<Term, std::vector<Arrays::Element>> elements;
  for (const Arrays::Element& element : arrays.elements()) elements[element.array].push_back(element);
  std::string comments;
  for (auto [input, description] : inputs) {
    // A line break would end the comment, and what follows it would count as part of the formula.
    std::ranges::replace_if(
        description, [](unsigned char letter) { return letter < ' ' || letter > '~'; }, '?');
    if (!terms.sort(input).is_array()) comments += fmt::format("{} {}: {}\n", comment_mark, description, spell(input));
    for (const Arrays::Element& element : elements[input]) {
      const std::string index = spell(element.index);
      comments += fmt::format("{} {} at [{}]: {}\n", comment_mark, description, index, spell(element.value));
    }
  }
  return comments;
}

}  // namespace

std::string smt2_text(ir::Terms& terms, Term formula, Inputs inputs) {
  Arrays arrays(terms, false);
  const std::vector<Term> asserted = assertions(arrays, formula);
  SmtPrinter printer(terms);
  std::string script;
  const std::string comments =
      input_comments(terms, arrays, inputs, ';', [&](Term term) { return printer.define(term, script); });
  for (const Term term : asserted) {
    const std::string name = printer.define(term, script);
    script += "(assert " + name + ")\n";
  }
  return "; The inputs:\n" + comments + "(set-option :produce-models true)\n(set-logic QF_BV)\n" + script +
         "(check-sat)\n";
}

std::string dimacs_text(ir::Terms& terms, Term formula, Inputs inputs) {
  Arrays arrays(terms, false);
  const std::vector<Term> asserted = assertions(arrays, formula);
  Circuit circuit;
  Blaster blaster(terms, circuit);
  std::string clauses;
  Encoder encoder(circuit, [&](std::span<const int> clause) {
    for (const int literal : clause) fmt::format_to(std::back_inserter(clauses), "{} ", literal);
    clauses += "0\n";
  });
  const std::string comments = input_comments(terms, arrays, inputs, 'c', [&](Term term) {
    std::vector<int> literals;
    for (const Wire wire : blaster.bus(term)) literals.push_back(encoder.literal(wire));
    return fmt::format("{}", fmt::join(literals.rbegin(), literals.rend(), " "));
  });
  Bus goals;
  for (const Term term : asserted) goals.push_back(blaster.wire(term));
  for (const Wire goal : goals) encoder.require_any({&goal, 1});
  return fmt::format("c The inputs, each as the literals of its bits, the most significant first:\n{}p cnf {} {}\n{}",
                     comments, encoder.variables(), encoder.clauses(), clauses);
}

}  // namespace brainscan::solvers
