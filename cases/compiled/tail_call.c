// Direct and indirect tail calls, one of them after an epilogue. None adds a frame.
//
// @runtime freestanding
#include "case.h"

NOINLINE int helper(int value) {
  EXPECT_CHAIN("helper after_epilogue main _start");
  return value + 1;
}

NOINLINE int last(int value) {
  EXPECT_CHAIN("last main _start");
  return value * 2;
}

static int (*volatile next)(int) = last;

NOINLINE int indirect(int value) { return next(value + 1); }

NOINLINE int after_epilogue(int value) { return indirect(helper(value) + value); }

NOINLINE int direct(int value) { return after_epilogue(value + 1); }

int main(void) { return direct(1) != 12; }
