#pragma once

#include <algorithm>

#include "checkers/check.hpp"
#include "frontends/registry.hpp"
#include "ir/validate.hpp"

namespace brainscan::tests {

inline ir::System validated(ir::System system) {
  ir::validate(system);
  return system;
}

inline ir::System lowered(std::string_view language, std::string text, frontends::Source source = {}) {
  source.files = {{"test", std::move(text)}};
  return validated(frontends::front_end_named(language)->lower(source));
}

/// The name tells the language.
inline ir::System lowered_file(std::string name, std::string text, frontends::Source source = {}) {
  source.files = {{std::move(name), std::move(text)}};
  return validated(frontends::front_end_for(source.files.front())->lower(source));
}

inline ir::System brainfuck(std::string text, frontends::Source source = {}) {
  return lowered("bf", std::move(text), std::move(source));
}

/// `body` is that of `main`. It has the locals x, y and i, and `next()`, which gives the next byte or 256.
inline ir::System cstar(const std::string& body, const std::string& procedures = "") {
  return lowered("cstar",
                 "uint64_t* buf; uint64_t next() { *buf = 0; if (read(0, buf, 1) == 0) return 256; return *buf; }\n" +
                     procedures +
                     "\nuint64_t main() { uint64_t x; uint64_t y; uint64_t i; buf = malloc(8); x = 0; y = 0; i = 0;\n" +
                     body + "\nreturn 0; }");
}

/// A clock that advances by `tick` each time that it is read.
inline std::function<checkers::Clock::time_point()> counting_clock(
    checkers::Clock::duration tick = std::chrono::microseconds{10}) {
  const auto readings = std::make_shared<std::atomic<int>>();
  return [readings, tick] { return checkers::Clock::time_point{++*readings * tick}; };
}

/// Limits a check by how often its engines look at the clock, so that it does the same work on every machine.
inline checkers::Options counted(checkers::Options options, int readings,
                                 checkers::Clock::duration tick = std::chrono::microseconds{100}) {
  options.threads = 1;
  options.clock = counting_clock(tick);
  options.timeout = readings * tick;
  return options;
}

inline checkers::Result bmc(const ir::System& system, std::optional<ir::Step> bound = {}) {
  return checkers::check(system, {.engine = checkers::Engine::bmc, .bound = bound});
}

/// The result of the first check of that kind.
inline const checkers::CheckResult& result_for(std::string_view kind, const ir::System& system,
                                               const checkers::Result& result) {
  return result.checks.at(
      static_cast<std::size_t>(std::ranges::find(system.checks, kind, &ir::Check::kind) - system.checks.begin()));
}

inline std::uint64_t statistic(const checkers::Result& result, std::string_view name) {
  const auto found = std::ranges::find_if(result.statistics, [&](const auto& entry) { return entry.first == name; });
  return found == result.statistics.end() ? 0 : found->second;
}

}  // namespace brainscan::tests
