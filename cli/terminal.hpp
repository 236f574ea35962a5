#pragma once

#include <atomic>
#include <chrono>
#include <string_view>

#include "reports/layout.hpp"

// What the person at the keyboard sees and does, apart from the report.
namespace brainscan::cli {

enum class Stream : std::uint8_t { input = 0, output = 1, error = 2 };

/// Whether the stream is a terminal that understands escape sequences.
[[nodiscard]] bool is_terminal(Stream stream);

/// Has colour on a terminal, unless NO_COLOR is set.
[[nodiscard]] reports::Palette palette_for(Stream stream);

/// Writes finished lines to standard error, in place of the progress line if there is one.
void tell(std::string_view lines);

/// Replaces the progress line with printable text, if standard error is a terminal. An empty one removes it.
void show_progress(std::string_view line);

/// From now on, Ctrl-C and SIGTERM set the flag instead of ending the process. Ctrl-C a second later still ends it.
const std::atomic<bool>* catch_interruptions();

/// For a command with no report to save: once an interruption has been caught, the process ends within a second, even
/// if it is in the passes, which cannot be stopped.
void end_soon_after_interruption();

/// After `end_soon_after_interruption`: an interruption comes by itself after so long. If the process has to be ended,
/// as when it waits for input, it says so and has the status for undecided.
void interrupt_after(std::chrono::duration<double> limit);

/// Whether that time has passed.
[[nodiscard]] bool is_time_up();

/// Waits for any key. Gives false if it asks to quit.
bool wait_for_key();

}  // namespace brainscan::cli
