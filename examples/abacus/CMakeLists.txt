cmake_minimum_required(VERSION 3.22)
project(abacus LANGUAGES CXX)

set(BRAINSCAN_GIT_URL "" CACHE STRING "Where to fetch brainscan from, if it is not installed")
set(BRAINSCAN_GIT_TAG main CACHE STRING "The branch, tag or commit to fetch")

if(BRAINSCAN_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(brainscan GIT_REPOSITORY ${BRAINSCAN_GIT_URL} GIT_TAG ${BRAINSCAN_GIT_TAG})
  FetchContent_MakeAvailable(brainscan)
elseif(NOT TARGET brainscan::frontends)
  find_package(brainscan 0.1 REQUIRED)
endif()

add_executable(abacus abacus.cpp)
target_link_libraries(abacus PRIVATE brainscan::frontends brainscan::checkers brainscan::reports)
