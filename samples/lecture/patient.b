Prints inside eight nested loops of 255 rounds each
-[>-[>-[>-[>-[>-[>-[>-[.-]<-]<-]<-]<-]<-]<-]<-]
