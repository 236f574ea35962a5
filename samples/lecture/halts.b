Multiplies 6 by 7
++++++[>+++++++<-]
