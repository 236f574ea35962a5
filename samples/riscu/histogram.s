# Counts the digits in an input of any length. It is safe: the comparison keeps each index within the table.

        .bss
        .balign 8
counts: .zero 10 * 8
byte:   .zero 8

        .text
        .globl _start
_start: la    s1, counts
next:   li    a0, 0             # read(0, &byte, 1)
        la    a1, byte
        li    a2, 1
        li    a7, 63
        ecall
        beqz  a0, done

        lbu   t0, 0(a1)
        addi  t0, t0, -'0'
        li    t1, 10
        bgeu  t0, t1, next      # Unsigned, so bytes below '0' are skipped too.
        slli  t0, t0, 3
        add   t0, s1, t0
        ld    t1, 0(t0)
        addi  t1, t1, 1
        sd    t1, 0(t0)
        j     next

done:   li    a7, 93            # exit(0)
        ecall
