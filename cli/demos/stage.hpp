#pragma once

#include <memory>
#include <string>
#include <vector>

#include "cli/examination.hpp"

// What a demo does in front of its audience. Words that start with "demo:" name the copies within the executable.
namespace brainscan::cli::stage {

using Words = std::vector<std::string>;

[[nodiscard]] reports::Palette palette();

/// A paragraph, which is wrapped.
void say(std::string_view text);
/// Finished lines, and an empty one.
void display(std::string_view lines);
/// A sample, with line numbers.
void show(std::string_view path);
/// The command as the user would type it.
void announce(const Words& words);
/// Carries out a `check` or `compare` without printing anything.
[[nodiscard]] std::unique_ptr<Examination> examine(const Words& words);
/// Announces it, carries it out and prints its report.
std::unique_ptr<Examination> perform(const Words& words);
/// On a terminal, waits for a key.
void pause();

}  // namespace brainscan::cli::stage
