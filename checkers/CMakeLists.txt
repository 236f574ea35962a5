brainscan_library(checkers PUBLIC brainscan::platform brainscan::domains brainscan::solvers Threads::Threads)
