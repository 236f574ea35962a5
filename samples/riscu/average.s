# For RARS: reads a count and that many numbers, and prints their average. A count of 0 divides by zero.

        .data
prompt: .string "How many numbers? "
answer: .string "Average: "

        .text
main:   la    a0, prompt
        li    a7, 4             # PrintString
        ecall
        li    a7, 5             # ReadInt
        ecall
        mv    s0, a0
        li    s1, 0
        mv    t0, s0

next:   blez  t0, done
        li    a7, 5
        ecall
        add   s1, s1, a0
        addi  t0, t0, -1
        j     next

done:   div   s1, s1, s0
        la    a0, answer
        li    a7, 4
        ecall
        mv    a0, s1
        li    a7, 1             # PrintInt
        ecall
        li    a0, '\n'
        li    a7, 11            # PrintChar
        ecall
        li    a7, 10            # Exit
        ecall
