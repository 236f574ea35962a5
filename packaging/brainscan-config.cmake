include(CMakeFindDependencyMacro)
find_dependency(Boost 1.74 CONFIG)
find_dependency(Threads)
find_dependency(fmt)
find_dependency(nlohmann_json 3)
find_dependency(tsl-robin-map)

include(${CMAKE_CURRENT_LIST_DIR}/brainscan-targets.cmake)
