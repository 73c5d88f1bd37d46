// System calls through __kernel_vsyscall. One sends a signal, which arrives while it is still in there.
//
// @runtime freestanding
// @needs vdso
// @archs i686
#include <asm/unistd.h>

#include "vdso.h"

static volatile int handled;

SIGNAL_HANDLER void handler(int number) {
  EXPECT_CHAIN("handler ? __kernel_vsyscall enter_kernel main _start");
  handled = number;
}

NOINLINE long enter_kernel(uintptr_t entry, long number, long first, long second) {
  __asm__ volatile("call *%1" : "+a"(number) : "r"(entry), "b"(first), "c"(second) : "memory");
  return number;
}

int program(void) {
  const uintptr_t entry = AUXILIARY_VALUE(AT_SYSINFO);
  handle_signal(SIGUSR1, handler, 0, signal_return);
  enter_kernel(entry, __NR_kill, enter_kernel(entry, __NR_getpid, 0, 0), SIGUSR1);
  return handled != SIGUSR1;
}
