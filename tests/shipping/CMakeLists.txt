# Shell scripts that use brainscan as its users get it. `debian-package` and `fetched` are left to .ci/run: one needs
# Debian's tools, and the other builds the libraries again.

add_subdirectory(${PROJECT_SOURCE_DIR}/examples/abacus abacus)
add_test(NAME example COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/example $<TARGET_FILE:abacus>)
add_test(NAME launcher COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/launcher)
if(NOT BRAINSCAN_SANITIZE)
  add_test(NAME dependencies COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/dependencies "-DCMAKE_PREFIX_PATH=${CMAKE_PREFIX_PATH}")
  add_test(NAME installed COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/installed ${PROJECT_BINARY_DIR})
  set_tests_properties(dependencies installed PROPERTIES ENVIRONMENT CXX=${CMAKE_CXX_COMPILER})
endif()
