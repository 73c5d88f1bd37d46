// Every register's slot in a frame with SA_SIGINFO, behind a trampoline with a table.
//
// @runtime freestanding
#include "every_register.inc"

interrupt_every_register signal_return, SA_SIGINFO
