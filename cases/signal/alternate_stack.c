// A handler on an alternate stack: the chain spans two stacks that lie far apart.
//
// @runtime freestanding
#include "freestanding.h"

static Page page;
static _Alignas(16) char signal_stack[32768];

NOINLINE int is_on_signal_stack(void) {
  EXPECT_CHAIN("is_on_signal_stack handler ? touch main _start");
  return (size_t)__builtin_frame_address(0) - (size_t)signal_stack < sizeof signal_stack;
}

SIGNAL_HANDLER void handler(int number) {
  if (number != SIGSEGV || !is_on_signal_stack()) exit_with(1);
  open_page(&page);
}

NOINLINE int touch(void) { return page.bytes[0]; }

int main(void) {
  use_signal_stack(signal_stack, sizeof signal_stack);
  handle_signal(SIGSEGV, handler, SA_ONSTACK, signal_return);
  close_page(&page);
  return touch() != 0;
}
