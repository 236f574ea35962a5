# A libFuzzer harness for the front ends; docs/building.md says how to run it. Other builds only compile it.

if(BRAINSCAN_SANITIZE MATCHES fuzzer-no-link)
  add_executable(fuzz_front_end front_end.cpp)
  target_link_options(fuzz_front_end PRIVATE -fsanitize=fuzzer)
else()
  add_library(fuzz_front_end OBJECT front_end.cpp)
endif()
target_link_libraries(fuzz_front_end PRIVATE brainscan::frontends)
