// The program of the cases that differ only in their branch protection and their CPU: a plain frame, a second
// epilogue, a tail call, an indirect call and a signal.
#pragma once

#include "freestanding.h"

static Page page;

SIGNAL_HANDLER void handler(int number) {
  EXPECT_CHAIN("handler ? touch ...");
  open_page(&page);
  if (number != SIGSEGV) exit_with(1);
}

NOINLINE int touch(void) { return page.bytes[0] + 1; }

static int (*volatile indirect)(void) = touch;

NOINLINE int plain(void) { return opaque(indirect()); }

NOINLINE int two_exits(int value) {
  if (value == 0) return 0;
  if (__builtin_expect(plain() == value, 1)) return value;
  return plain();
}

int main(void) {
  int sum = two_exits(0) + two_exits(1) + two_exits(2);
  handle_signal(SIGSEGV, handler, 0, signal_return);
  close_page(&page);
  return sum + plain() != 3;
}
