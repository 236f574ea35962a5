#include <tsl/robin_map.h>

#include <boost/spirit/home/x3.hpp>

#include "solvers/backends.hpp"
#include "solvers/smt/printer.hpp"
#include "solvers/smt/process.hpp"

namespace brainscan::solvers {
namespace {

using ir::Term;

/// The values in a reply to `get-value`, each as binary digits, or nothing if it is malformed.
std::vector<ir::Bits> parse_values(const std::string& reply) {
  namespace x3 = boost::spirit::x3;
  std::vector<ir::Bits> values;
  const auto start = [&](auto&) { values.emplace_back(); };
  const auto append = [&](ir::Width width) {
    return [&values, width](auto& context) { values.back() += ir::to_bits(x3::_attr(context), width); };
  };
  const auto binary = x3::lexeme["#b" >> +x3::uint_parser<unsigned, 2, 1, 1>{}[append(1)]];
  const auto hexadecimal = x3::lexeme["#x" >> +x3::uint_parser<unsigned, 16, 1, 1>{}[append(4)]];
  const auto decimal = x3::lit('(') >> '_' >> "bv" >> x3::uint64[append(ir::word_width)] >> x3::uint32 >> ')';
  const auto pair =
      '(' >> x3::lexeme[+x3::alnum][start] >> (x3::bool_[append(1)] | binary | hexadecimal | decimal) >> ')';
  if (!x3::phrase_parse(reply.begin(), reply.end(), '(' >> *pair >> ')' >> x3::eoi, x3::space)) values.clear();
  return values;
}

/// SMT-LIB has no limit on conflicts, so this ignores `effort`.
class PipeSolver final : public Solver {
 public:
  PipeSolver(ir::Terms& terms, std::function<bool()> should_stop, std::string command)
      : terms_(&terms), should_stop_(std::move(should_stop)), command_(std::move(command)), printer_(terms) {}

  void add(Term fact) override {
    const std::string name = define(fact);
    script_ += "(assert " + name + ")\n";
  }

  Answer solve(std::span<const Term> conditions, std::optional<std::uint64_t> /*effort*/) override {
    std::string assumptions;
    for (const Term condition : conditions) {
      if (condition == ir::Terms::no) return Answer::unsatisfiable;
      if (condition != ir::Terms::yes) assumptions += " " + define(condition);
    }
    const std::string reply =
        ask(assumptions.empty() ? "(check-sat)\n" : "(check-sat-assuming (" + assumptions + "))\n");
    if (reply == "unsat") return Answer::unsatisfiable;
    if (reply == "sat") return fetch_values() ? Answer::satisfiable : Answer::unknown;
    if (!reply.empty()) process_->reject(reply);
    return Answer::unknown;
  }

  Term value(Term variable) override {
    const auto found = values_.find(variable);
    return found != values_.end() ? found->second : terms_->constant(0, terms_->width(variable));
  }

  [[nodiscard]] std::string_view name() const override { return command_; }
  [[nodiscard]] Size size() const override { return {}; }

 private:
  std::string define(Term term) { return printer_.define(term, script_); }

  /// Gives nothing if told to stop. Only ending the process stops it, so the next one is told the whole script.
  std::string ask(const std::string& question) {
    if (!process_) {
      process_.emplace(command_);
      sent_ = 0;
    }
    std::string reply = process_->ask(script_.substr(sent_) + question, should_stop_);
    sent_ = script_.size();
    if (reply.empty()) process_.reset();
    return reply;
  }

  bool fetch_values() {
    const std::vector<Term>& variables = printer_.variables();
    if (variables.empty()) return true;
    std::string names;
    for (const Term variable : variables) names += " " + printer_.reference(variable);
    const std::string reply = ask("(get-value (" + names + "))\n");
    if (reply.empty()) return false;
    const std::vector<ir::Bits> values = parse_values(reply);
    if (values.size() != variables.size()) process_->reject(reply);
    for (std::size_t at = 0; at < values.size(); ++at) {
      values_[variables[at]] = terms_->resize(terms_->constant(values[at]), terms_->width(variables[at]));
    }
    return true;
  }

  ir::Terms* terms_;
  std::function<bool()> should_stop_;
  std::string command_;
  SmtPrinter printer_;
  std::optional<Process> process_;
  std::string script_ = "(set-option :print-success false)\n(set-option :produce-models true)\n(set-logic QF_BV)\n";
  std::size_t sent_ = 0;
  tsl::robin_map<Term, Term> values_;
};

}  // namespace

std::unique_ptr<Solver> make_pipe_solver(ir::Terms& terms, std::function<bool()> should_stop, std::string command) {
  return std::make_unique<PipeSolver>(terms, std::move(should_stop), std::move(command));
}

}  // namespace brainscan::solvers
