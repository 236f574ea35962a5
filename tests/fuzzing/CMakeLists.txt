# Needs clang, and BRAINSCAN_SANITIZE=fuzzer-no-link,address,undefined, so that the libraries report their coverage.
add_executable(fuzz_front_ends front_ends.cpp)
target_link_libraries(fuzz_front_ends PRIVATE brainscan::frontends)
target_link_options(fuzz_front_ends PRIVATE -fsanitize=fuzzer)
