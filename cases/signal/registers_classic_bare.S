// Every register's slot in a frame without SA_SIGINFO, behind a trampoline with no table.
//
// @runtime freestanding
#include "every_register.inc"

interrupt_every_register BARE_CLASSIC_RETURN, 0
