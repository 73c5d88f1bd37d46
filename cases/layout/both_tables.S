// .eh_frame and .debug_frame cover different functions, which alternate in memory and in the chain.
//
// @runtime freestanding
// @object unloaded -DDEBUG_FRAME
// @variant pie
#include "calls.inc"

.text
#ifdef DEBUG_FRAME
.cfi_sections .debug_frame
.set .Lserial, 2
caller outer, middle
INNERMOST(inner, "inner middle outer main _start")
#else
caller main, outer
caller middle, inner
#endif
