# What brainscan is built with, from conda-forge, for systems without Debian's packages. See docs/building.md.
name: brainscan
channels:
  - conda-forge
dependencies:
  - cadical >=1.5
  - cli11
  - cmake >=3.22
  - cxx-compiler
  - elfutils
  - fmt
  - libboost-devel
  - libz3
  - ninja
  - nlohmann_json
  - tsl_robin_map
  - xbyak
