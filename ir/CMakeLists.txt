brainscan_library(ir PUBLIC Boost::boost tsl::robin_map)
