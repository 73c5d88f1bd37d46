// A call to an unmapped address. The interrupted frame has no code and no table; its caller is still
// where the call left it.
//
// @runtime freestanding
#include "freestanding.h"

static int (*volatile wild)(void) = (int (*)(void))0x1230;

SIGNAL_HANDLER void handler(int number) {
  EXPECT_CHAIN("handler ? ? caller main _start");
  exit_with(number != SIGSEGV);
}

NOINLINE int caller(void) { return opaque(wild()); }

int main(void) {
  handle_signal(SIGSEGV, handler, 0, signal_return);
  caller();
  return 1;
}
