"""The mixer's `integrate` in Thumb assembler.

It runs for every sample, and viper would keep all but two of its variables on the stack.
"""

# The assembler's words are no Python names.
# ruff: noqa: F821
# mypy: ignore-errors

import micropython


@micropython.asm_thumb
def integrate(r0, r1, r2, r3):  # the changes, the ring, the first sample's place, the level
    lsl(r2, r2, 1)
    add(r1, r1, r2)  # r1: the sample
    mov(r2, 106)  # r2: how many are left of the BLOCK
    mov(r7, 0x30)
    lsl(r7, r7, 8)  # r7: the bias
    lsl(r6, r7, 16)
    orr(r6, r7)  # r6: no change

    label(sample)
    ldrh(r4, [r0, 0])  # r4: how much of the change comes too late for this sample
    ldrh(r5, [r0, 2])  # r5: the change
    str(r6, [r0, 0])
    add(r3, r3, r5)
    sub(r3, r3, r7)
    sub(r4, r3, r4)
    lsr(r5, r4, 12)
    beq(fits)
    mvn(r4, r4)  # Clip: the top 12 bits of this are 0 if it was too low, and all set if too high.
    lsr(r4, r4, 20)
    label(fits)
    strh(r4, [r1, 0])
    add(r0, 4)
    add(r1, 2)
    sub(r2, 1)
    bne(sample)
    mov(r0, r3)
