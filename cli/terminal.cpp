#include "cli/terminal.hpp"

#include <sys/time.h>
#include <termios.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <ctime>

#include "reports/format.hpp"

namespace brainscan::cli {
namespace {

std::atomic<bool> interrupted = false;
std::atomic<std::time_t> interrupted_at = 0;
std::atomic<bool> is_interruption_final = false;
bool shows_progress = false;

// One request can arrive twice in a moment: `timeout` signals both the process and its group.
void on_interruption(int signal) {
  const std::time_t now = std::time(nullptr);
  if (!interrupted.exchange(true)) {
    interrupted_at = now;
    constexpr itimerval last_moment{.it_value = {.tv_usec = 600'000}};
    if (is_interruption_final) setitimer(ITIMER_REAL, &last_moment, nullptr);
  }
  if (now - interrupted_at < 2) return;
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

void write_error(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }

}  // namespace

bool is_terminal(Stream stream) { return isatty(static_cast<int>(stream)) != 0 && environment("TERM") != "dumb"; }

reports::Palette palette_for(Stream stream) { return {is_terminal(stream) && environment("NO_COLOR").empty()}; }

void tell(std::string_view lines) {
  show_progress("");
  if (!lines.empty()) write_error(lines);
}

void show_progress(std::string_view line) {
  if ((line.empty() && !shows_progress) || !is_terminal(Stream::error)) return;
  // Wrapping is off meanwhile, or a narrow window would keep the start of every update.
  write_error(reports::formatted("\r\x1b[K\x1b[?7l{}\x1b[?7h\r", line));
  shows_progress = !line.empty();
}

const std::atomic<bool>* catch_interruptions() {
  // Without SA_RESTART, so that a wait for input or for a child ends too.
  struct sigaction action {};
  action.sa_handler = on_interruption;
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
  return &interrupted;
}

void end_soon_after_interruption() {
  constexpr int by_signal = 128;
  std::signal(SIGALRM, [](int) { std::_Exit(by_signal + SIGINT); });
  is_interruption_final = true;
}

bool wait_for_key() {
  termios cooked{};
  tcgetattr(STDIN_FILENO, &cooked);
  termios raw = cooked;
  raw.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO | ISIG);
  raw.c_cc[VMIN] = 1;
  tcsetattr(STDIN_FILENO, TCSANOW, &raw);
  // An arrow key or a presenter's clicker sends several bytes at once.
  std::array<char, 16> key{};
  const bool was_pressed = read(STDIN_FILENO, key.data(), key.size()) > 0;
  tcsetattr(STDIN_FILENO, TCSANOW, &cooked);
  const auto first = static_cast<cc_t>(key[0]);
  return was_pressed && first != 'q' && first != cooked.c_cc[VINTR] && first != cooked.c_cc[VEOF];
}

}  // namespace brainscan::cli
