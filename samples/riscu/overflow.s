# Reads up to 9 bytes into a buffer of 8. No access is invalid, because all of the frame is the program's,
# but the ninth byte lands on the saved return address. It can send the return to `secret`, or to no instruction.
# Returns into the middle of the code cause further faults.

        .text
        .globl _start
_start: call  ask
        li    a0, 0             # exit(0)
leave:  li    a7, 93
        ecall

ask:    addi  sp, sp, -16
        sd    ra, 8(sp)
        li    a0, 0             # read(0, sp, 9)
        mv    a1, sp
        li    a2, 9
        li    a7, 63
        ecall
        ld    ra, 8(sp)
        addi  sp, sp, 16
        ret

secret: li    a0, 42            # Nothing calls this.
        j     leave
