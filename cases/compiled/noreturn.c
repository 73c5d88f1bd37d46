// A call as a function's last instruction. Its return address is the first byte of the next function,
// so the table must be searched for the byte before.
//
// @runtime freestanding
// @flags.gcc -fno-align-functions -fno-toplevel-reorder -fno-reorder-functions
#include "freestanding.h"

NOINLINE _Noreturn void finish(int status) {
  EXPECT_CHAIN("finish give_up main _start");
  exit_with(status);
}

NOINLINE _Noreturn void give_up(int status) {
  char padding[40];
  escape(padding);
  finish(status - 1);
}

int main(void) { give_up(1); }
