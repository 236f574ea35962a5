find_package(Boost 1.74 REQUIRED)
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(tsl-robin-map REQUIRED)
# The archive, because each shared library adds to the time that every run takes to start.
find_library(LIBELF NAMES libelf.a elf REQUIRED)
