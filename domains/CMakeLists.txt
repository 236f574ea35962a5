brainscan_library(domains PUBLIC brainscan::ir)
