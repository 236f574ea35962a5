brainscan_library(platform)
