// Three executable segments, one below .eh_frame_hdr and two above, so that the search table has offsets
// of both signs. In each, addresses and file offsets are another distance apart.
//
// @runtime freestanding
// @script segments.ld
// @variant pie
#include "calls.inc"

.section .low, "ax"
caller main, outer
caller middle, inner

.section .high, "ax"
caller outer, middle

.section .highest, "ax"
INNERMOST(inner, "inner middle outer main _start")
