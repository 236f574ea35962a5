# Reads one byte x. Divides by 3x - 189, then counts x down and divides by 200 - x.

        addi sp,sp,-8
        sd   zero,0(sp)
        addi a1,sp,0
        addi a2,zero,1
        addi a7,zero,63
        ecall                   # read(0, sp, 1)
        ld   t0,0(sp)           # x
        addi t1,zero,3
        mul  t1,t0,t1
        addi t1,t1,-189
        divu t2,t0,t1           # the first division
        addi t3,zero,200
loop:   beq  t0,zero,done
        addi t0,t0,-1
        addi t3,t3,-1
        jal  zero,loop
done:   divu t2,t2,t3           # the second division
        addi a0,zero,0
        addi a7,zero,93
        ecall                   # exit(0)
