// A fault inside the vDSO, so that the handler's chain goes through it. getcpu writes its result itself.
//
// @runtime freestanding
// @needs vdso
// @archs x86_64
#include "vdso.h"

static Page page;

SIGNAL_HANDLER void handler(int number) {
  EXPECT_CHAIN("handler ? getcpu ask_cpu main _start");
  if (number == SIGSEGV) open_page(&page);
}

NOINLINE int ask_cpu(uintptr_t function) {
  return opaque(((int (*)(volatile void*, void*, void*))function)(page.bytes, NULL, NULL));
}

int program(void) {
  const uintptr_t getcpu = VDSO_FUNCTION(AUXILIARY_VALUE(AT_SYSINFO_EHDR), "getcpu");
  handle_signal(SIGSEGV, handler, 0, signal_return);
  close_page(&page);
  return ask_cpu(getcpu) != 0;
}
