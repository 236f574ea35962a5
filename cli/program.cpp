#include "cli/program.hpp"

#include <algorithm>
#include <filesystem>

#include "cli/command_line.hpp"
#include "cli/files.hpp"
#include "cli/status.hpp"
#include "cli/terminal.hpp"
#include "frontends/registry.hpp"
#include "reports/format.hpp"
#include "reports/places.hpp"

namespace brainscan::cli {
namespace {

constexpr std::size_t most_warnings = 50;

const frontends::FrontEnd* front_end_of(const Argument& argument, const ir::SourceFile& file,
                                        std::string_view language) {
  if (!language.empty()) return frontends::front_end_named(language);
  if (const frontends::FrontEnd* front_end = frontends::front_end_for(file)) return front_end;
  // Any text is valid BrainF*ck, so guessing that language would call a C program safe.
  const std::string_view text = std::string_view(file.bytes).substr(ir::byte_order_mark_size(file.bytes));
  if (argument.kind == Argument::Kind::text ||
      (argument.kind == Argument::Kind::standard_input && is_bare_text(text))) {
    return frontends::front_end_named("bf");
  }
  std::string names;
  for (const frontends::FrontEnd& front_end : frontends::all_front_ends())
    reports::add_to_list(names, front_end.name, "|");
  refuse("its language cannot be told from its name or its first bytes",
         reports::formatted("Give it with --lang {}.", names), file.name);
}

bool is_text_in_utf16(std::string_view bytes) { return bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"); }

}  // namespace

Program::Program(const Invocation& invocation) : source_(invocation.reading) {
  source_.read_include = [](const std::string& path) -> std::optional<std::string> {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(path, ignored)) return std::nullopt;
    return read_file({Argument::Kind::path, path}).bytes;
  };
  for (const Argument& argument : invocation.programs) {
    const ir::SourceFile& file = source_.files.emplace_back(read_file(argument));
    const frontends::FrontEnd* front_end = front_end_of(argument, file, invocation.language);
    if (front_end_ != nullptr && (front_end != front_end_ || !front_end->joins_files)) {
      refuse(front_end == front_end_ ? reports::formatted("{} files cannot be joined into one program", front_end->name)
                                     : "files in different languages cannot be joined into one program",
             invocation.command == Command::run ? "The program's own arguments go after --." : "", file.name);
    }
    if (front_end->name != "bf" && is_text_in_utf16(file.bytes))
      refuse("it is in UTF-16; save it as UTF-8", "", file.name);
    front_end_ = front_end;
  }
}

std::string Program::name() const {
  std::string names;
  for (const ir::SourceFile& file : source_.files) reports::add_to_list(names, file.name, " ");
  return names;
}

ir::System Program::lower(bool single_steps, frontends::Numerals numerals) {
  source_.numerals = numerals;
  source_.single_steps = single_steps;
  try {
    return front_end_->lower(source_);
  } catch (const frontends::SourceError& error) {
    const ir::Origin origin{.files = error.files};
    const reports::Places places(origin);
    const reports::Palette palette = palette_for(Stream::error);
    std::string messages = places.message(reports::Severity::error, {error.position, error.what()}, palette);
    for (const ir::Diagnostic& further : error.further_errors)
      messages += places.message(reports::Severity::error, further, palette);
    throw Refusal(messages);
  }
}

void tell_warnings(const ir::System& system) {
  const std::vector<ir::Diagnostic>& warnings = system.origin->warnings;
  if (warnings.empty()) return;
  const reports::Places places(*system.origin);
  for (std::size_t index = 0; index < std::min(warnings.size(), most_warnings); ++index) {
    tell(places.message(reports::Severity::warning, warnings[index], palette_for(Stream::error)));
  }
  if (warnings.size() > most_warnings) {
    tell(reports::formatted("... and {}\n", reports::counted(warnings.size() - most_warnings, "more warning")));
  }
}

}  // namespace brainscan::cli
