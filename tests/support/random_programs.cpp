#include "tests/support/random_programs.hpp"

#include <cstdlib>

#include "frontends/registry.hpp"
#include "ir/validate.hpp"

namespace brainscan::tests {
namespace {

std::uint64_t from_environment(const char* name, std::uint64_t otherwise) {
  const char* text = std::getenv(name);
  return text == nullptr ? otherwise : std::stoull(text);
}

}  // namespace

RandomProgram::RandomProgram(std::string_view language, std::uint64_t seed) {
  const auto generate = language == "bf"      ? random_brainfuck
                        : language == "cstar" ? random_cstar
                        : language == "riscu" ? random_assembly
                                              : random_btor2;
  source.files = {{"random-" + std::to_string(seed), generate(seed)}};
  source.check_range = language == "bf" && seed % 5 == 0;
  if (language != "btor2" && seed % 3 == 0) source.input_length = seed % 2 + 1;
  system = frontends::front_end_named(language)->lower(source);
  ir::validate(system);
}

std::string RandomProgram::describe() const {
  return source.files[0].name + (source.check_range ? " -R" : "") +
         (source.input_length ? " --input-bytes " + std::to_string(*source.input_length) : "") + "\n" +
         source.files[0].bytes + "\n";
}

std::uint64_t scaled(std::uint64_t count) { return count * from_environment("BRAINSCAN_TEST_SCALE", 1); }
std::uint64_t first_seed() { return from_environment("BRAINSCAN_TEST_SEED", 0); }

}  // namespace brainscan::tests
