Reaches the mark only if the first input byte is the right one

,>++++++[<------->-]    take 42 from the byte
+<[>-<[-]]              the second cell stays 1 only if nothing is left
>[!-]
