# Archives are preferred throughout, because each shared library adds to the time that every run takes to start.

include(CheckCXXSourceCompiles)

# Boost describes itself to CMake, whose own module for it is deprecated.
if(POLICY CMP0167)
  cmake_policy(SET CMP0167 NEW)
endif()
find_package(Boost 1.74 REQUIRED)
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(tsl-robin-map REQUIRED)

# C's preprocessor, with the libraries that it calls. Boost's own targets cannot prefer archives, only demand them.
foreach(library wave filesystem thread)
  find_library(BOOST_${library}_LIBRARY NAMES libboost_${library}.a boost_${library} REQUIRED)
  list(APPEND BOOST_WAVE ${BOOST_${library}_LIBRARY})
endforeach()

# The archive of elfutils 0.192, which Debian 13 has, lacks functions that it calls.
find_library(LIBELF_ARCHIVE NAMES libelf.a elf REQUIRED)
find_library(LIBELF_SHARED elf REQUIRED)
find_path(LIBELF_INCLUDE_DIR gelf.h REQUIRED)
set(CMAKE_REQUIRED_INCLUDES ${LIBELF_INCLUDE_DIR})
set(CMAKE_REQUIRED_LIBRARIES ${LIBELF_ARCHIVE})
check_cxx_source_compiles("#include <gelf.h>\nint main() { return elf_end(elf_memory(nullptr, 0)); }" LIBELF_ARCHIVE_LINKS)
if(LIBELF_ARCHIVE_LINKS)
  set(LIBELF ${LIBELF_ARCHIVE})
else()
  set(LIBELF ${LIBELF_SHARED})
endif()

# CaDiCaL's header states no version, so this asks for the function that came with 1.5.
find_library(CADICAL_LIBRARY NAMES libcadical.a cadical REQUIRED)
find_path(CADICAL_INCLUDE_DIR cadical.hpp REQUIRED)
set(CMAKE_REQUIRED_INCLUDES ${CADICAL_INCLUDE_DIR})
set(CMAKE_REQUIRED_LIBRARIES ${CADICAL_LIBRARY})
check_cxx_source_compiles("#include <cadical.hpp>\nint main() { CaDiCaL::Solver().constrain(0); }" CADICAL_HAS_CONSTRAIN)
if(NOT CADICAL_HAS_CONSTRAIN)
  unset(CADICAL_HAS_CONSTRAIN CACHE)
  message(FATAL_ERROR "brainscan needs CaDiCaL 1.5 or later, which ${CADICAL_INCLUDE_DIR}/cadical.hpp and "
                      "${CADICAL_LIBRARY} are not. docs/building.md says how to take it from conda-forge.")
endif()
unset(CMAKE_REQUIRED_INCLUDES)
unset(CMAKE_REQUIRED_LIBRARIES)
