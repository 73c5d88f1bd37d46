// The faults of exact_pc behind a trampoline with no table, so no CIE says that the PC is exact.
//
// @runtime freestanding
#include "exact_pc.inc"

interrupt_between_rows bare_signal_return
