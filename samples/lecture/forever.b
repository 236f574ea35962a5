Walks right for ever and sets each cell to 1 on its way
so the mark behind the loop is never reached

+[>+]!
