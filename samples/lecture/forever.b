Walks right for ever and sets each cell to 1 on its way
+[>+]
