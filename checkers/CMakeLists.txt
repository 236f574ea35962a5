brainscan_library(checkers PUBLIC brainscan::domains brainscan::solvers Threads::Threads)
