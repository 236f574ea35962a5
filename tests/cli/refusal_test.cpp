#include "tests/cli/shell.hpp"

namespace brainscan::tests {

BOOST_FIXTURE_TEST_SUITE(refusal, Shell)

BOOST_AUTO_TEST_CASE(a_wrong_call_names_its_cause_and_gives_no_verdict) {
  write("notes.txt", "no marks here");
  write("empty/readme", "");
  write("cut.elf", "\177ELF\2\1");
  const std::pair<std::string, std::string> cases[] = {
      {"", "Usage:"},
      {"chek samples/bf/add.b", "Did you mean check?"},
      {"prog.c", "prog.c: error: no such file"},
      {"'a program +[]!'", "-e"},
      {"--first check samples/bf/add.b", "must come before"},
      {"check", "needs a program"},
      {"check missing.c", "missing.c: error: cannot read it"},
      {"check notes.txt", "--lang"},
      {"check - < samples/lecture/late.c", "--lang"},
      {"check empty", "holds no programs"},
      {"check cut.elf", "cut.elf: error:"},
      {"check /dev/zero --lang bf", "larger than"},
      {"check -e 'return 10 / 0;'", "does not look like"},
      {"check + --engin bmc", "Did you mean --engine?"},
      {"check + --engine smt", "auto, intervals, bmc, induction or fuzz, not 'smt'"},
      {"check + --engine bmc,fuzz", "compare"},
      {"check + -k", "-k needs a value"},
      {"check + -k -1", "whole number"},
      {"check + -k 99999999999999999999", "whole number"},
      {"check + -kmin 5 -kmax 4", "above"},
      {"check + --timeout nan", "seconds"},
      {"check + --memory-limit 4X", "size"},
      {"check + --first=no", "takes no value"},
      {"check + --skip asserts", "nonzero-exit, assertion"},
      {"check '+[]' --only mark,endless-loop", "brainscan halts does"},
      {"check + --only difference", "brainscan equiv does"},
      {"halts '+[]' --skip endless-loop", "only decides endless-loop"},
      {"compare --question halts '+[]' --only mark", "only decides endless-loop"},
      {"halts + --engine bmc,fuzz", "halts takes one engine"},
      {"check + --input 30", "brainscan run has it"},
      {"equiv samples/bf +", "comes first"},
      {"check + -j 0", "from 1"},
      {"check + --format witness", "BTOR2"},
      {"check samples/bf --format html", "needs -o"},
      {"check samples/bf --format witness", "one program"},
      {"check demo:nothing.c", "bound.s"},
      {"check --lang btor2 -e '1 sort bitvec 1'", "nothing to check"},
      {"compare --lang btor2 -e '1 sort bitvec 1' --format json", "nothing to check"},
      {"run + --input 3", "two hexadecimal digits"},
      {"run + --engine bmc", "run has no option --engine"},
      {"run samples/bf/add.b samples/bf/hello.b", "cannot be joined"},
      {"run samples", "Is a directory"},
      {"export +", "--to"},
      {"export + --to smt2", "-k"},
      {"demo rise", "rice"},
      {"demo halting '+['", "unmatched"},
  };
  for (const auto& [words, cause] : cases) {
    const Ran ran = sh("brainscan " + words);
    BOOST_TEST(ran.status == 2, words);
    BOOST_TEST(ran.out == "");
    BOOST_TEST(has(ran.err, cause));
  }
}

BOOST_AUTO_TEST_CASE(an_error_marks_its_place_however_the_file_was_saved) {
  for (const std::string start : {"one\n", "\xEF\xBB\xBFone\r\n"}) {
    write("open.b", start + "\tgrün +]");
    const Ran ran = sh("brainscan check open.b");
    BOOST_TEST(ran.status == 2);
    BOOST_TEST(ran.err.starts_with("open.b:2:8: error: "));
    BOOST_TEST(ran.err.ends_with("\n     2 |  grün +]\n       |        ^\n"));
  }
}

BOOST_AUTO_TEST_CASE(a_long_line_is_shown_only_around_the_place) {
  write("long.b", std::string(100'000, '+') + ']' + std::string(100'000, '-'));
  const Ran ran = sh("brainscan long.b");
  BOOST_TEST(has(ran.err, "long.b:1:100001: error"));
  BOOST_TEST(has(ran.err, "++]--"));
  BOOST_TEST(ran.err.size() < 400U);
}

BOOST_AUTO_TEST_CASE(output_that_cannot_be_written_is_an_error) {
  for (const std::string script : {
           "brainscan check ! > /dev/full",
           "brainscan ! > /dev/full",
           "brainscan --help > /dev/full",
           "brainscan run samples/bf/hello.b > /dev/full",
           "brainscan check ! -o /dev/full",
           "brainscan check ! -o nowhere/report.txt",
           "brainscan check ! -o samples",
           "set -o pipefail; brainscan --full-trace '-[>-[-]<-]!' | head -1",
           "set -o pipefail; brainscan run '+[.]' | head -c 1",
       }) {
    const Ran ran = sh(script);
    BOOST_TEST(ran.status == 2, script);
    BOOST_TEST(has(ran.err, "error: "));
  }
}

BOOST_AUTO_TEST_CASE(the_program_is_never_overwritten) {
  write("class/p.b", ",[]!");
  for (const std::string script :
       {"brainscan check class/p.b -o class/../class/p.b", "brainscan check class -o class/p.b",
        "ln -s class/p.b link; brainscan export class/p.b --to ir -o link",
        "brainscan check - -o class/p.b < class/p.b"}) {
    BOOST_TEST(has(sh(script).err, "would overwrite the program"));
    BOOST_TEST(read("class/p.b") == ",[]!");
  }
}

BOOST_AUTO_TEST_CASE(no_other_program_is_overwritten_either) {
  for (const std::string extension : {".c", ".B", ".s", ".btor2", ".txt", ".h"}) {
    write("a" + extension, "first");
    write("b" + extension, "second");
    for (const std::string command :
         {"check", "check -j 1 --format json", "check --lang bf", "compare", "export --to btor2"}) {
      const Ran ran = sh(std::string("brainscan ").append(command).append(" -o [ab]").append(extension));
      BOOST_TEST(has(ran.err, "would overwrite a program"));
      BOOST_TEST(read("a" + extension) == "first");
    }
  }
  write("binary", "\177ELF\2\1");
  for (const std::string script : {"brainscan check ! -o binary", "ln -s a.c link; brainscan check ! -o link"})
    BOOST_TEST(has(sh(script).err, "would overwrite a program"));
}

BOOST_AUTO_TEST_CASE(an_export_replaces_an_earlier_one_but_a_report_does_not) {
  BOOST_TEST(sh("brainscan export ! -o m.btor2 && brainscan export +! -o m.btor2").status == 0);
  BOOST_TEST(has(sh("brainscan check ! -o m.btor2").err, "would overwrite a program"));
}

BOOST_AUTO_TEST_CASE(a_report_is_replaced_whole_or_not_at_all) {
  write("out/report.html", "old");
  BOOST_TEST(sh("ulimit -f 4; brainscan check ! -o out/report.html").status == 2);
  BOOST_TEST(sh("brainscan check ']' -o out/report.html").status == 2);
  BOOST_TEST(read("out/report.html") == "old");
  BOOST_TEST(sh("ls -A out").out == "report.html\n");
  BOOST_TEST(
      sh("chmod 640 out/report.html; ln -s out/report.html link; brainscan check ! -o link; stat -c %a out/report.html")
          .out == "640\n");
  BOOST_TEST(has(read("out/report.html"), "unsafe"));
}

BOOST_AUTO_TEST_CASE(an_oversized_file_is_refused_unread) {
  // A sanitizer cannot start under a limit on memory.
  const std::string limit = sh("ulimit -v 200000; brainscan ''").status == 0 ? "ulimit -v 200000; " : "";
  const Ran ran = sh("truncate -s 257M huge.b; " + limit + "brainscan huge.b");
  BOOST_TEST(ran.status == 2);
  BOOST_TEST(has(ran.err, "it is larger than 256 MiB"));
}

BOOST_AUTO_TEST_CASE(scarce_memory_gives_a_report_or_a_refusal) {
  // A sanitizer cannot start under a limit on memory.
  if (sh("ulimit -v 200000; brainscan ''").status != 0) return;
  write("deep.b", "+" + std::string(100'000, '[') + '-' + std::string(100'000, ']') + '!');
  for (const std::string kilobytes : {"60000", "150000", "307200"}) {
    const Ran ran = sh("ulimit -v " + kilobytes + "; brainscan deep.b --timeout 2");
    BOOST_TEST((ran.status >= 1 && ran.status <= 3), ran.err);
    if (ran.status == 2) BOOST_TEST(has(ran.err, "not enough memory"));
  }
  const Ran ran = sh("ulimit -v 307200; brainscan samples/lecture/collatz.c --timeout 2");
  BOOST_TEST(ran.status == 3, ran.err);
}

BOOST_AUTO_TEST_CASE(the_memory_limit_holds_while_a_program_is_read) {
  std::string program = "uint64_t main() { uint64_t x; x = 1;\n";
  for (int line = 0; line < 400'000; ++line) program += "x = 3 / x;\n";
  write("large.c", program + "return 0; }");
  for (const std::string command : {"check", "run"}) {
    const Ran ran = sh("brainscan " + command + " large.c --memory-limit 50M");
    BOOST_TEST(ran.status == 2);
    BOOST_TEST(has(ran.err, "large.c: error: reading it takes more than the memory limit"));
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace brainscan::tests
