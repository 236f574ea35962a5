# Divides 100 by the digit that it reads. The input "0" makes that a division by zero.
# Only RISC-U's instructions are used.

        .data
digit:  .8byte '1'              # Stays as it is if the input is empty.

        .text
        .globl _start
_start: li    a0, 0             # read(0, &digit, 1)
        la    a1, digit
        li    a2, 1
        li    a7, 63
        ecall

        ld    t0, 0(a1)
        addi  t0, t0, -'0'
        li    t1, 100
        divu  t1, t1, t0

        li    a0, 0             # exit(0)
        li    a7, 93
        ecall
