// Part of every test program. LeakSanitizer calls it by this name.

/// Z3 4.8.12 does not free all of Spacer's memory when it is interrupted.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming,cert-dcl37-c,cert-dcl51-cpp)
extern "C" const char* __lsan_default_suppressions() { return "leak:libz3.so"; }
