# Archives are preferred throughout, because each shared library adds to the time that every run takes to start.

include(CheckCXXSourceCompiles)

# Sets NAME_LIBRARY to the first of the further arguments that is found, and NAME_INCLUDE_DIR to where its header is.
# Where two versions are installed, both come from the same one.
function(brainscan_find name header)
  find_library(${name}_LIBRARY NAMES ${ARGN} NAMES_PER_DIR REQUIRED)
  cmake_path(GET ${name}_LIBRARY PARENT_PATH folder)
  find_path(${name}_INCLUDE_DIR ${header} HINTS ${folder}/../include REQUIRED)
endfunction()

# Sets NAME_WORKS to whether a program with `statement` can be built with what brainscan_find has found.
function(brainscan_try name header statement)
  set(CMAKE_REQUIRED_INCLUDES ${${name}_INCLUDE_DIR})
  set(CMAKE_REQUIRED_LIBRARIES ${${name}_LIBRARY})
  check_cxx_source_compiles("#include <${header}>\nint main() { ${statement}; }" ${name}_WORKS)
endfunction()

find_package(Boost 1.74 REQUIRED)
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(tsl-robin-map REQUIRED)

# C's preprocessor, with the libraries that it calls. Boost's own targets cannot prefer archives, only demand them.
foreach(library wave filesystem thread)
  find_library(BOOST_${library}_LIBRARY NAMES libboost_${library}.a boost_${library} NAMES_PER_DIR REQUIRED)
  list(APPEND BOOST_WAVE ${BOOST_${library}_LIBRARY})
endforeach()

# The archive of elfutils 0.192, which Debian 13 has, lacks functions that it calls.
brainscan_find(LIBELF gelf.h libelf.a elf)
brainscan_try(LIBELF gelf.h "elf_end(elf_memory(nullptr, 0))")
if(LIBELF_WORKS)
  set(LIBELF ${LIBELF_LIBRARY})
else()
  find_library(LIBELF_SHARED elf REQUIRED)
  set(LIBELF ${LIBELF_SHARED})
endif()

# CaDiCaL's header states no version, so this asks for the function that came with 1.5.
brainscan_find(CADICAL cadical.hpp libcadical.a cadical)
brainscan_try(CADICAL cadical.hpp "CaDiCaL::Solver().constrain(0)")
if(NOT CADICAL_WORKS)
  unset(CADICAL_WORKS CACHE)
  message(FATAL_ERROR "brainscan needs CaDiCaL 1.5 or later, which ${CADICAL_INCLUDE_DIR}/cadical.hpp and "
                      "${CADICAL_LIBRARY} are not. docs/building.md says how to take it from conda-forge.")
endif()

brainscan_find(Z3 z3.h z3)
