brainscan_library(solvers PUBLIC brainscan::ir brainscan::platform
                          PRIVATE ${CADICAL_LIBRARY} ${CMAKE_DL_LIBS} Threads::Threads fmt::fmt-header-only)
target_include_directories(brainscan_solvers SYSTEM PRIVATE ${CADICAL_INCLUDE_DIR} ${Z3_INCLUDE_DIR})

# Z3 is loaded at run time. The name behind the development link is the one that its run-time package provides.
file(REAL_PATH ${Z3_LIBRARY} z3_file)
set_source_files_properties(smt/z3_api.cpp PROPERTIES COMPILE_DEFINITIONS BRAINSCAN_Z3_LIBRARY="${z3_file}")

if(BRAINSCAN_SANITIZE MATCHES thread)
  set_source_files_properties(gates/enumeration.cpp PROPERTIES COMPILE_DEFINITIONS BRAINSCAN_SANITIZES_THREADS)
endif()
