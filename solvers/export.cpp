#include "solvers/export.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <stdexcept>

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

void write_dimacs(ir::Terms& terms, Term formula, Inputs inputs, const std::function<void(std::string_view)>& write,
                  std::size_t most_gates) {
  constexpr std::size_t piece = std::size_t{1} << 20U;
  Arrays arrays(terms, false);
  const std::vector<Term> asserted = assertions(arrays, formula);
  Circuit circuit([&] {
    if (circuit.size() <= most_gates) return false;
    throw std::length_error(fmt::format("the formula has more than {} gates", most_gates));
  });
  Blaster blaster(terms, circuit);
  const auto encode = [&](Encoder& encoder) {
    std::string comments = input_comments(terms, arrays, inputs, 'c', [&](Term term) {
      std::vector<int> literals;
      for (const Wire wire : blaster.bus(term)) literals.push_back(encoder.literal(wire));
      return fmt::format("{}", fmt::join(literals.rbegin(), literals.rend(), " "));
    });
    for (const Term term : asserted) encoder.require_any(blaster.bus(term));
    return comments;
  };
  // How a gate is encoded depends on how many read it, so all are made first.
  for (const auto& [input, description] : inputs) {
    if (!terms.sort(input).is_array()) blaster.wire(input);
  }
  for (const Arrays::Element& element : arrays.elements()) {
    for (const Term term : {element.index, element.value}) blaster.wire(term);
  }
  for (const Term term : asserted) blaster.wire(term);

  // The head counts the clauses. Encoding twice is quicker than keeping them.
  Encoder counter(circuit, [](std::span<const int>) {});
  const std::string comments = encode(counter);
  std::string text =
      fmt::format("c The inputs, each as the literals of its bits, the most significant first:\n{}p cnf {} {}\n",
                  comments, counter.variables(), counter.clauses());
  Encoder printer(circuit, [&](std::span<const int> clause) {
    for (const int literal : clause) {
      const fmt::format_int digits(literal);
      text.append(digits.data(), digits.size()) += ' ';
    }
    text += "0\n";
    if (text.size() < piece) return;
    write(text);
    text.clear();
  });
  encode(printer);
  write(text);
}

}  // namespace brainscan::solvers
