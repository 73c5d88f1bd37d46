// The program of the SVE cases. The CFA of `spills` depends on VG, DWARF register 46.
#pragma once

#include <arm_sve.h>

#include "freestanding.h"

static Page page;

SIGNAL_HANDLER void handler(int number) {
  EXPECT_CHAIN("handler ? touch spills main _start");
  if (number == SIGSEGV) open_page(&page);
}

NOINLINE int touch(void) { return page.bytes[0]; }

// The vector lives across the call, and a function that takes one must preserve z8 to z23.
NOINLINE int spills(svint32_t vector) {
  int first = touch();
  return first + svlastb(svptrue_b32(), vector);
}

int main(void) {
  handle_signal(SIGSEGV, handler, 0, signal_return);
  int sum = spills(svdup_s32(1));
  close_page(&page);
  return sum + spills(svdup_s32(2)) != 3;
}
