// Faults where the row of the interrupted PC differs from the row just before it: on a function's first
// instruction, and right after SP moves either way.
//
// @runtime freestanding
#include "exact_pc.inc"

interrupt_between_rows signal_return
