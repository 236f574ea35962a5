Prints its input backwards
The first cell stays 0 and stops the walk back however long the input is

>,[>,]      read until the input ends
<[.<]       print while walking back
