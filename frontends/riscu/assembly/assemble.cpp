#include "frontends/riscu/assembly/assemble.hpp"

#include <algorithm>

#include "frontends/riscu/assembly/mnemonics.hpp"
#include "frontends/riscu/assembly/reader.hpp"
#include "frontends/riscu/instruction.hpp"

namespace brainscan::frontends::riscu {
namespace {

using ir::Word;
using Start = std::optional<Pass::Start>;

/// Labels settle in three passes. Only sizes that depend on labels further down take more.
constexpr int most_passes = 32;

bool calls_its_first_instruction(const Image& image) {
  const Segment& code = image.segments.front();
  for (Word pc = code.begin; pc < code.end; pc += 4) {
    const Instruction instruction = decode(code.word_at(pc, 4), image.width);
    if (instruction.action() == Action::jump && instruction.rd != 0 && pc + instruction.immediate == code.begin) {
      return true;
    }
  }
  return false;
}

/// Simulators start at the first instruction, but for these exceptions.
void start_as_simulator(Assembled& program, const Start& start, const Start& main) {
  Image& image = program.image;
  Segment& code = image.segments.front();
  if (image.platform->is_venus() && main && main->is_global) {
    image.entry = main->address;
    image.return_address = code.end;
  } else if (start) {
    image.entry = start->address;
    if (start->address != code.begin) {
      program.warnings.push_back({start->label->position, "the run starts here, although " +
                                                              std::string(image.platform->title) +
                                                              " itself starts at the first instruction"});
    }
  } else if (main && main->is_global && main->address != code.begin && calls_its_first_instruction(image)) {
    image.entry = main->address;
    program.warnings.push_back(
        {main->label->position,
         "the code begins with a procedure, so the run starts here; RARS does that only if it is "
         "set to initialize the program counter to main"});
  }
  constexpr Word nop = 0x13;
  image.finish = code.end;
  code.bytes.resize(code.end - code.begin);
  append_word(code.bytes, nop, 4);
  code.end += 4;
}

}  // namespace

Assembled assemble(Files& files, Target target) {
  const Platform& platform = *target.platform;
  Layout layout;
  for (int count = 0; count < most_passes; ++count) {
    Pass pass(files, target, layout);
    Reader reader(pass);
    reader.read_all();
    Start start = pass.start_named("__start");
    if (const Start usual = pass.start_named("_start"); usual && (!start || !platform.is_simulator())) start = usual;
    const Start main = pass.start_named("main");
    Range startup;
    if (!platform.is_simulator() && !start && main) {
      pass.enter({std::string(startup_section), Section::Group::code});
      pass.begin(*main->label);
      startup.begin = pass.here();
      assemble_call_of_main(pass, main->address);
      startup.end = pass.here();
    }
    if (std::optional<Layout> next = pass.link()) {
      layout = std::move(*next);
      continue;
    }
    Assembled program = std::move(pass).result();
    program.startup = startup;
    Image& image = program.image;
    if (image.segments.empty() || image.segments.front().use != Segment::Use::code) {
      throw SourceError({.offset = 0}, "the file has no instructions");
    }
    image.entry = image.segments.front().begin;
    if (platform.is_simulator()) {
      start_as_simulator(program, start, main);
    } else if (start) {
      image.entry = start->address;
    }
    return program;
  }
  throw SourceError({}, "the symbols never settle; one of them, or a size, depends on itself");
}

}  // namespace brainscan::frontends::riscu
