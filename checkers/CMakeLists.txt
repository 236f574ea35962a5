brainscan_library(checkers PUBLIC brainscan::domains Threads::Threads)
