#include <boost/algorithm/string/replace.hpp>
#include <boost/test/unit_test.hpp>

#include "frontends/riscu/elf.hpp"
#include "tests/frontends/riscu/harness.hpp"

namespace brainscan::tests {
namespace {

using frontends::riscu::Image;
using frontends::riscu::Segment;

std::string contents(const Segment& segment) {
  std::string bytes = segment.bytes;
  bytes.resize(segment.end - segment.begin);
  return bytes;
}

void expect_same_memory(const Image& ours, const Image& theirs) {
  BOOST_REQUIRE(ours.segments.size() == theirs.segments.size());
  for (std::size_t index = 0; index < ours.segments.size(); ++index) {
    BOOST_TEST(contents(ours.segments[index]) == contents(theirs.segments[index]), boost::test_tools::per_element());
  }
}

std::string sample(std::string_view name) {
  return read_file(std::filesystem::path(BRAINSCAN_SOURCE_DIR) / "samples/riscu" / name);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(assembler)

BOOST_AUTO_TEST_CASE(makes_the_bytes_that_the_gnu_assembler_makes) {
  const std::string text = R"(
      .equ small, 3
      large = small << 9
      .text
      .globl _start
_start: ADDI x5, fp, -large   # a comment; not a statement
1:    ld a0, (sp); sd a0, small * 8(sp)
      lui a1, %hi(0x12345FFF) /* over
        two lines */ ; addi a1, a1, %lo(0x12345FFF)
      beq a0, a1, 1b; bne a0, a1, 1f; j . + 8
1:    jalr t0, t1, 4; jalr t0, 4(t1); ecall; ebreak; unimp
      .section ".note.GNU-stack", "", @progbits
      .section ".data"
text: .ascii "a#b;c", "\t\x41\101\0\\\"é"
      .string "x", ""
      .byte 'a', '\n', ',', -128, 255, . - text
      .balign 4
      .half 0b101, 017; .word -1
      .p2align 3
      .space 3, 7; .zero 2
      .quad 1 + 2 * 3, (1 + 2) * 3, 1 | 2 + 4 & 5, -7 / 2, -7 % 2, ~0 >> 60, 6 ^ 3, - - 1, 0xFFFFFFFFFFFFFFFF
)";
  expect_same_memory(assemble(text), frontends::riscu::load_elf(cross_compile(text, ".s", {}, "-mno-relax")));
  const std::string compressed =
      ".globl _start; _start: c.addi16sp sp, -32; c.addi4spn a0, sp, 8; c.sdsp ra, 8(sp); c.lui a0, 0xFFFFF\n"
      "c.mv a1, t0; c.ld a0, 16(a1); c.beqz a0, _start; c.srai a0, 33; c.nop; c.jr ra\n";
  expect_same_memory(assemble(compressed), frontends::riscu::load_elf(cross_compile(compressed, ".s", {64, true})));
}

BOOST_AUTO_TEST_CASE(takes_both_of_selfies_notations) {
  const std::string plain =
      "lui t0,0x11\njal zero,2\nnop\nld a0,0(t0)\naddi a7,zero,93\nbeq a0,zero,-5\necall\n.8byte 0x2A\n";
  const std::string listed =
      "0x0(~1): 0x000112B7: lui t0,0x11\n0x4(~1): 0x0080006F: jal zero,2[0xC]\n0x8(~2): 0x00000013: nop\n"
      "0xC: 0x0002B503: ld a0,0(t0)\n0x10: 0x05D00893: addi a7,zero,93\n0x14: 0xFE0506E3: beq a0,zero,-5[0x0]\n"
      "0x18: 0x00000073: ecall\n0x1C(~1): .8byte 0x2A\n";
  expect_same_memory(assemble(listed), assemble(plain));
  const MachineOutcome outcome = run(lower(plain, {.strict = true, .skip_nonzero_exit = true}));
  BOOST_TEST(outcome.result.exit_code == 42);
  BOOST_TEST(outcome.result.steps == 6);
  BOOST_TEST(assemble(plain).width == 64);
  BOOST_TEST(assemble("lw a0,0(t0)\n.4byte 0x2A\n").width == 32);
}

BOOST_AUTO_TEST_CASE(a_number_is_no_target_outside_selfies_syntax) {
  for (const std::string text : {"beq t0, zero, 8\nnop\nnop", "a: beq t0,zero,8", "li t0,1\nbeq t0,zero,2\nnop\nnop",
                                 "beq x5,x0,8\nnop\nnop", "j 8", ".text\njal zero,2"}) {
    BOOST_TEST(refusal_of(text).find("write a label") != std::string::npos, text);
  }
}

BOOST_AUTO_TEST_CASE(makes_the_data_that_the_gnu_assembler_makes) {
  const std::string text = R"text(
      .macro show a, b=7, c:vararg
      .ascii "[\a|\b|\c]"
      .endm
      .macro down n
      .if \n == 0; .exitm; .endif
      .byte \n
      down (\n - 1)
      .endm
      .macro named stem
\stem\()_\@: .word \stem\()_\@ - first
      .endm
      .globl _start
_start: addi a0, a0, %lo(0x7ff) + 1; jalr a0, 4; jr a0, 4; jalr a0, (a1); jalr a0, a1; jalr a1; jr (a1)
      sext.b a0, a1; sext.h a0, a1; zext.h a0, a1; zext.w a0, a1; zext.b a0, a1; move a0, a1; scall; sbreak
      .byte 1; .balign 8; nop; .balign 16, 0
      .data
first: show 1 2 3; show x, , 4, 5; show b=3, a=1; show a0 0(sp); SHOW "p q"
      down 3; named here; named there
      .byte ahead; .set ahead, 1; .set ahead, ahead + 1; .byte ahead
      .eqv next, ahead + 1; .set ahead, 7; .byte next * 2
      .byte 1 < 2, 1 == 1 && 2, 0 || 0, 'a, 3 ! 1, 1 + 1 == 2, !0, -1 >= 1, 1 -2
      .ascii "\q\8\1234\xZ\x001\x12345" "joined"; .asciz "a" "b", "c"; .string16 "wide"
      .fill 2, 8, -1; .fill 3; .fill 2, 3, 0x01020304
      .balign 8, 0xEE, 3; .balign 8, 0xEE; .byte 1; .p2align 2,, 3; .byte 2, 3; .balignw 8, 0x1234
      .int 5; .hword 6; .WORD 7; .float 1.5, -2e-3; .double 0.1; .uleb128 300; .sleb128 -200; .sleb128 64
      .rept 2; .irp n, 4, 5; .irpc d, 67; .byte \n\d; .endr; .endr; .endr
      .ifdef first; .byte 1; .elseif 1; .byte 2; .else; .byte 3; .endif
      .ifndef last; .if 0; .if 1; .byte 4; .endif; .elseif 2; .byte 5; .endif; .endif
      .ifb; .byte 6; .endif; .ifc a, b; .byte 7; .endif; .ifle -1; .byte 8; .endif; .ifgt 0; .byte 9; .endif
      .data 2; .byte 0xD2; .data 1; .byte 0xD1; .previous; .byte 0xD3; .data
      .pushsection .data.other; .byte 0xAA; .popsection
last: .org 400, 0x55; . = . + 3; .byte 9
      .end
      frob
)text";
  expect_same_memory(assemble(text), frontends::riscu::load_elf(cross_compile(text, ".s", {}, "-mno-relax -Wa,-W")));
}

BOOST_AUTO_TEST_CASE(takes_what_newer_compilers_write) {
  expect_same_memory(
      assemble(".attribute 5, \"rv64i2p1_m2p0\"; .option arch, +zmmul; nop; .data; .base64 \"YWhveQA=\""),
      assemble("nop; .data; .string \"ahoy\""));
}

BOOST_AUTO_TEST_CASE(a_number_that_is_cut_gets_a_warning) {
  const ir::System system = lower("nop; .data; .byte 256");
  BOOST_REQUIRE(system.origin->warnings.size() == 1);
  BOOST_TEST(system.origin->warnings[0].message == "256 does not fit in 8 bits, and is cut");
}

BOOST_AUTO_TEST_CASE(lines_for_the_c_preprocessor_are_not_taken_for_comments) {
  const std::string text = "nop\n  #ifdef FAST\nebreak\n#endif\n";
  BOOST_TEST(refusal_of("nop", {.files = {{"q.S", text}}}) ==
             "q.S:2:3: this line is for C's preprocessor; check what gcc -E makes of the file");
  BOOST_TEST(refusal_of(text) == "");
}

BOOST_AUTO_TEST_CASE(included_files_are_found_beside_their_user_and_keep_their_places) {
  const std::map<std::string, std::string> files{{"lib/a.s", ".include \"b.s\""},
                                                 {"lib/b.s", "nop\ndiv a0, a0, zero"},
                                                 {"bad.s", "\n frob"},
                                                 {"self.s", ".include \"self.s\""}};
  const frontends::Source source{.read_include = [&](const std::string& path) {
    return files.contains(path) ? std::optional{files.at(path)} : std::nullopt;
  }};
  const ir::System system = lower(".include \"lib/a.s\"", source);
  const ir::Position position = run(system).position;
  BOOST_TEST(system.origin->files.at(position.file).name == "lib/b.s");
  BOOST_TEST(position.offset == 4);
  for (const std::string directive : {".include", ".import", ".incbin"}) {
    BOOST_TEST(refusal_of(".rept 10001; " + directive + " \"lib/b.s\"; .endr", source)
                   .ends_with("files are included more often than the limit of 10000"));
  }
  BOOST_TEST(refusal_of(".include \"bad.s\"", source) == "bad.s:2:2: unknown instruction 'frob'");
  BOOST_TEST(refusal_of(".include \"self.s\"", source).ends_with("nested more than 200 deep"));
  BOOST_TEST(assemble("nop; .data; .incbin \"bad.s\", 2, 3", source).segments.at(1).bytes == "fro");
}

BOOST_AUTO_TEST_CASE(files_share_only_their_global_symbols) {
  BOOST_TEST(refusal_of("j there", {.files = {{"q.s", "there: nop"}}}) == "1:3: 'there' is not defined");
  BOOST_TEST(refusal_of(".globl f; f: nop", {.files = {{"q.s", ".globl f\nf: nop"}}}) ==
             "q.s:2:1: 'f' is a global symbol of another file too");
}

BOOST_AUTO_TEST_CASE(a_size_may_be_defined_after_its_use) {
  const std::string text =
      "main: li a0, 1; la a1, text; li a2, size; li a7, 64; ecall; li a0, 0; ret\n"
      ".data; text: .space 5000, 'x'; size = . - text";
  const MachineOutcome outcome = run(lower(text));
  BOOST_TEST(outcome.fault == "");
  BOOST_TEST(outcome.output == std::string(5000, 'x'));
}

BOOST_AUTO_TEST_CASE(reads_files_as_people_save_them) {
  const std::string clean = sample("division.s");
  for (const std::string& variant : {"\xEF\xBB\xBF" + clean, boost::replace_all_copy(clean, "\n", "\r\n"),
                                     boost::replace_all_copy(clean, "  ", "\t"), clean.substr(0, clean.size() - 1),
                                     "# größer → 大\n" + clean + "// ende ✓"}) {
    expect_same_memory(assemble(variant), assemble(clean));
  }
}

BOOST_AUTO_TEST_CASE(errors_name_the_place_and_the_cause) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "1:1: the file has no instructions"},
      {"nop\n  frob a0", "2:3: unknown instruction 'frob'"},
      {"addi t0,t0,t0", "1:1: 'addi' takes: register, register, number"},
      {"add t0,t0,", "1:1: 'add' takes: register, register, register"},
      {"addi t0,t0,2048", "1:1: the number is 2048, and must be from -2048 to 2047"},
      {"slli t0,t0,64", "1:1: the number is 64, and must be from 0 to 63"},
      {"lui t0,0x100000", "1:8: the number must be from 0 to 0xFFFFF"},
      {"beq t0,t0,1024", "1:1: the target is 4096 bytes away, and must be from -4096 to 4094 and a multiple of 2"},
      {"j .+3", "1:1: the target is 3 bytes away, and must be from -1048576 to 1048574 and a multiple of 2"},
      {"c.lw t0,0(a0)", "1:1: 'c.lw' has no encoding for these operands"},
      {"j nowhere", "1:3: 'nowhere' is not defined"},
      {"j 1b; 1: nop", "1:3: '1b' is not defined"},
      {"a: nop\na: nop", "2:1: 'a' is already defined"},
      {"li a0, 18446744073709551616", "1:8: this number does not fit in 64 bits"},
      {"li a0, 09", "1:8: '09' is not a number"},
      {"li a0, 1 / 0", "1:10: division by zero"},
      {"li a0, (1", "1:8: this bracket is never closed"},
      {"li $v0, 4", "1:4: a register with '$' is MIPS's, and only RISC-V is read"},
      {"li a0, 1 2", "1:1: 'li' takes: register, number"},
      {"nop /* open", "1:5: this comment is never closed"},
      {".data\n.ascii \"open\nnop", "2:8: this string is not closed on its line"},
      {".data\nnop", "2:1: an instruction outside the code; put .text before it"},
      {".text; .byte 1; nop", "1:17: this instruction is not aligned; put .balign 4 before it"},
      {".frob 1", "1:1: unknown directive '.frob'"},
      {".macro twice", "1:1: this macro has no .endm or .end_macro"},
      {".macro m a:req\n.endm\n m", "3:2: 'a' needs a value"},
      {".macro m\nfrob\n.endm\n  m", "4:3: unknown instruction 'frob'"},
      {".macro m\nm\n.endm\nm", "4:1: macros, repeats and included files are nested more than 200 deep"},
      {".rept 1 << 30\n.endr", "1:1: macros and repeats exceed the limit of 4000000 statements or 16 MiB"},
      {"nop\n.if 1", "2:1: this conditional has no .endif"},
      {".else", "1:1: '.else' has no .if before it"},
      {".if 1; .error \"too small\"; .endif", "1:8: too small"},
      {".include \"absent.s\"", "1:1: cannot find the file 'absent.s'"},
      {"addi a0, a0, %pcrel_lo(.)", "1:15: %pcrel_lo takes the label of an instruction that has %pcrel_hi"},
      {"fadd.s f0, f1, f2", "1:1: 'fadd.s' needs floating-point instructions, which are not modelled"},
      {"csrr t0, time", "1:1: 'csrr' needs control and status registers, which are not modelled"},
      {"la a0, x\n.section .mine\nx: .word 1",
       "1:8: 'x' is in the section .mine, which is not loaded; give it flags, as in .section .mine, \"aw\""},
      {".attribute arch, \"rv32im\"; ld a0,0(sp)", "1:28: 'ld' does not exist in 32-bit programs"},
      {"a = b; b = a; nop", "1:5: 'b' is not defined"},
      {".data; a: .zero b - a + 1; b:", "the symbols never settle; one of them, or a size, depends on itself"},
      {".data; .space 1 << 30", "1:8: the section exceeds the limit of 512 MiB"},
      {".text; .zero 1 << 23", "1:8: the program exceeds the limits of 2 MiB of code and 8 MiB of initialised data"},
  };
  for (const auto& [text, message] : cases) BOOST_TEST(refusal_of(text) == message);
}

BOOST_AUTO_TEST_CASE(deep_brackets_do_not_overflow_the_stack) {
  constexpr std::size_t depth = 200'000;
  expect_same_memory(assemble("li a0, " + std::string(depth, '(') + "5" + std::string(depth, ')')),
                     assemble("li a0, 5"));
}

BOOST_AUTO_TEST_CASE(strict_holds_a_program_to_riscu) {
  BOOST_TEST(refusal_of(sample("division.s"), {.strict = true}) == "");
  BOOST_TEST(refusal_of("nop\nbnez a0, .+4", {.strict = true}) ==
             "2:1: 'bne a0,zero,0x10008' at 0x10004 is not one of RISC-U's 14 instructions, as --strict requires");
  BOOST_TEST(refusal_of("lw a0, 0(sp)", {.strict = true}) != "");
}

BOOST_AUTO_TEST_CASE(samples_fail_as_their_comments_say) {
  const ir::System division = lower(sample("division.s"));
  BOOST_TEST(run(division, "0").fault == ir::kinds::division_by_zero);
  BOOST_TEST(run(division, "1").fault == "");
  BOOST_TEST(run(lower(sample("hello.s"))).output == "Hello, world!\n");
  const ir::System overflow = lower(sample("overflow.s"));
  BOOST_TEST(run(overflow, "12345678").fault == "");
  BOOST_TEST(run(overflow, "123456788").fault == ir::kinds::nonzero_exit);
  BOOST_TEST(run(overflow, "12345678z").fault == ir::kinds::illegal_instruction);
  const ir::System histogram = lower(sample("histogram.s"));
  BOOST_TEST(run(histogram, "/0123456789:\xFF").fault == "");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace brainscan::tests
