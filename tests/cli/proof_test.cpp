#include <nlohmann/json.hpp>

#include "tests/cli/shell.hpp"

namespace brainscan::tests {
namespace {

struct ProofShell : Shell {
  /// `body` is that of `main`, from line 5 on.
  void write_c(const std::string& body, const std::string& procedures = "") const {
    write("p.c", "#include <assert.h>\n#include <stdio.h>\nunsigned __VERIFIER_nondet_uint(void); " + procedures +
                     "\nint main(void) { unsigned n = __VERIFIER_nondet_uint(), i = 0, sum = 0;\n" + body + "\n}\n");
  }

  /// The different answers that a solver gives to p.smt2.
  [[nodiscard]] std::string answers_of(const std::string& solver) const {
    return sh(solver + " p.smt2 2>&1 | sort -u").out;
  }

  /// Every check must be safe and certified, and both solvers must agree. Gives the checks.
  nlohmann::json confirmed(const std::string& command) const {
    const Ran ran = sh("brainscan " + command + " --proof p.smt2 --format json --timeout 300");
    BOOST_TEST(ran.status == 0);
    nlohmann::json checks = nlohmann::json::parse(ran.out)["engines"][0]["checks"];
    for (const nlohmann::json& check : checks)
      BOOST_CHECK_MESSAGE(check["certified"] == true, command << ": " << check);
    BOOST_TEST(answers_of("z3") == "unsat\n");
    BOOST_TEST(answers_of("cvc5 --incremental") == "unsat\n");
    return checks;
  }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(proofs, ProofShell)

BOOST_AUTO_TEST_CASE(a_reason_has_only_what_its_check_needs) {
  write_c("while (getchar() != EOF) { i += 2; sum += 6; n = n % 10; }\nassert(sum == 3 * i);");
  BOOST_TEST(confirmed("check p.c").at(0)["why"] == "at line 5, `sum == 3 * i`");
  BOOST_TEST(has_pattern(sh("brainscan check p.c --invariants").out, "6:1 +assertion +at line 5, `sum == 3 \\* i`\n"));
}

BOOST_AUTO_TEST_CASE(a_changed_constant_in_the_invariant_is_refuted) {
  write_c("while (getchar() != EOF) { i += 2; sum += 6; }\nassert(sum == 3 * i);");
  confirmed("check p.c");
  sh("sed -i '/^; The invariant/,/^$/ s/(_ bv3 32)/(_ bv4 32)/' p.smt2");
  BOOST_TEST(answers_of("z3") == "sat\nunsat\n");
}

BOOST_AUTO_TEST_CASE(without_a_proof_each_safe_still_says_why) {
  const auto check_by = [&](const std::string& engine) {
    const Ran ran = sh("brainscan check ',[-]>+<[!]' --format json --engine " + engine);
    return nlohmann::json::parse(ran.out)["engines"][0]["checks"].back();
  };
  BOOST_TEST(has_pattern(check_by("fuzz")["why"], "^all 257 runs were tried$|^no run gets there$"));
  BOOST_TEST(check_by("intervals")["certified"] == false);
  write_c("assert(n * n % 4 != 2);");
  BOOST_TEST(
      has_pattern(sh("brainscan check p.c --engine bmc --invariants").out, "every run ends within [0-9]+ steps"));
}

BOOST_AUTO_TEST_CASE(each_kind_of_proof_is_confirmed) {
  write_c("n %= 5; while (i < n) { i++; sum += i; } assert(sum <= 10);");
  confirmed("check p.c --engine bmc");
  write_c("assert(f(25) == 75025);", "unsigned f(unsigned k) { return k < 2 ? k : f(k - 1) + f(k - 2); }");
  confirmed("check p.c");
  write_c("while (n > 1) { for (i = 0; i < n; i++) sum++; n /= 2; }", "");
  confirmed("halts p.c");
  write_c("sum = f(n);", "unsigned f(unsigned k) { return k < 2 ? k : f(k - 2) + 1; }");
  confirmed("halts p.c");
  write("a.c", "unsigned f(unsigned n) { unsigned s = 0; while (n-- > 0) s += 2; return s; }");
  write("b.c", "unsigned f(unsigned n) { unsigned s = 0; while (n-- > 0) s++; return 2 * s; }");
  confirmed("equiv a.c b.c --entry f --only difference");
  confirmed("check samples/btor2/gray.btor2");
  confirmed("check ',[->+<]>[-]<[!]'");
}

BOOST_AUTO_TEST_CASE(names_cannot_break_a_script) {
  write("m.btor2",
        "1 sort bitvec 4\n2 sort bitvec 1\n3 zero 1\n4 state 1 a|)b\n5 state 1 a_)b\n6 input 1 and\n7 init 1 4 3\n"
        "8 init 1 5 3\n9 next 1 4 6\n10 next 1 5 6\n11 neq 2 4 5\n12 bad 11 (check-sat)\n");
  confirmed("check m.btor2");
}

BOOST_AUTO_TEST_CASE(a_script_covers_no_check_that_is_not_safe) {
  write_c("assert(n != 7);\nassert(n * n % 4 != 2);");
  const Ran ran = sh("brainscan check p.c --proof p.smt2");
  BOOST_TEST(ran.status == 1);
  BOOST_TEST(has(read("p.smt2"), "; It says nothing about these checks:\n;   p.c:5:1  assertion\n"));
  BOOST_TEST(answers_of("z3") == "unsat\n");
}

BOOST_AUTO_TEST_CASE(a_stated_invariant_is_false_or_not_kept_or_proved) {
  write_c("while (i < n) { invariant(sum != 8); i++; sum += 2; }");
  BOOST_TEST(has(sh("brainscan check p.c").out, "p.c:5:17: unsafe: assertion"));

  const auto report =
      nlohmann::json::parse(sh("brainscan check demo:gray-weak.c --engine bmc -k 30 --format json").out);
  const nlohmann::json round = report["engines"][0]["checks"][0]["broken_round"];
  const auto value = [&](const char* when, std::size_t at) {
    return std::stoull(round.at(when).at(at)["value"].get<std::string>());
  };
  BOOST_TEST((value("before", 0) == 0) == (value("before", 1) == 0));
  BOOST_TEST(value("after", 0) == value("before", 0) + 1);
  BOOST_TEST((value("after", 0) == 0) != (value("after", 1) == 0));

  // It stands at the loop's head instead if another prover has got there first.
  const std::string why = confirmed("check demo:gray-stated.c").back()["why"];
  BOOST_TEST((why.starts_with("at line 10,") || why.starts_with("at line 11,")));
  BOOST_TEST(why.ends_with("`code == (position ^ (position >> 1))`"));
}

BOOST_AUTO_TEST_CASE(a_round_of_a_loop_at_the_start_of_a_recursion_is_no_new_call) {
  const std::string counting =
      "unsigned g; void f(unsigned n, int depth) { while (n > 0) { invariant(n != 0); g++; n--; } if (depth) f(n, 0); "
      "}";
  write_c("f(n, 1); assert(g != 4000000000u);", counting);
  BOOST_TEST(sh("brainscan check p.c --engine induction --timeout 1").status != 0);
  write_c("f(n, 1);", counting);
  confirmed("check p.c");
  confirmed("halts p.c");
}

BOOST_AUTO_TEST_CASE(a_program_may_have_its_own_procedure_named_invariant) {
  write_c("invariant(0);", "void invariant(int ignored) {}");
  BOOST_TEST(sh("brainscan check p.c").status == 0);
}

BOOST_AUTO_TEST_CASE(iterations_show_widening_and_narrowing) {
  write_c("while (i < 100) { i++; sum = 3 * i; }\nassert(sum <= 300);");
  const std::string out = sh("brainscan check p.c --iterations --domain interval").out;
  BOOST_TEST(has_pattern(out, "round +i +sum\n +1 +0 +0\n +2 +\\[0,1\\] +\\[0,3\\]\n.*<- widened\n"));
  BOOST_TEST(has_pattern(out, "then +\\[0,100\\] +\\[0,300\\] +<- narrowed\n"));
  BOOST_TEST(lacks(out, "Invariants"));
}

BOOST_AUTO_TEST_CASE(a_proof_goes_nowhere_that_it_would_do_harm) {
  write_c("assert(n != 7);");
  const std::string program = read("p.c");
  BOOST_TEST(has(sh("brainscan check p.c --proof p.c").err, "--proof p.c would overwrite the program"));
  BOOST_TEST(read("p.c") == program);
  BOOST_TEST(has(sh("brainscan check p.c --proof out -o ./out").err, "the same place"));
  BOOST_TEST(has(sh("brainscan check p.c p.c --proof out").err, "one program"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace brainscan::tests
