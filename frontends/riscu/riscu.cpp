#include "frontends/riscu/riscu.hpp"

#include "frontends/riscu/assembly/assemble.hpp"
#include "frontends/riscu/elf.hpp"
#include "frontends/riscu/lower.hpp"

namespace brainscan::frontends::riscu {
namespace {

bool recognises(const ir::SourceFile& file) { return is_elf(file.bytes) || has_extension(file, {".s", ".asm"}); }

ir::System translate(const Source& source, ir::Origin& origin) {
  if (source.files.size() > 1) throw SourceError({}, "a RISC-V program is one file; link the files first");
  const std::string& bytes = source.files.front().bytes;
  origin.is_binary = is_elf(bytes);
  return lower(origin.is_binary ? load_elf(bytes) : assemble(bytes), source, origin);
}

}  // namespace

const FrontEnd front_end{.name = "riscu", .recognises = recognises, .translate = translate};

}  // namespace brainscan::frontends::riscu
