Prints its input backwards but keeps no 0 in the first cell
so the walk back runs off the tape

,[>,]       read until the input ends
<[.<]       print while walking back
