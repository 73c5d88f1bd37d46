// Every register's slot, behind the trampoline that the kernel supplies; x86_64 has none. There is no
// SA_SIGINFO because QEMU 7.2 puts that trampoline of i686 eight bytes past where its handlers return.
//
// @runtime freestanding
// @archs i686 aarch64
#include "every_register.inc"

interrupt_every_register 0, 0
