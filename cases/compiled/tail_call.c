// Direct and indirect tail calls, one of them after an epilogue. None adds a frame.
//
// @runtime freestanding
#include "case.h"

// In position-independent code for i686, clang makes no tail calls.
#if defined(__OPTIMIZE__) && !(defined(__clang__) && defined(__i386__) && defined(__PIC__))
#define WITHOUT_TAIL_CALLS(names) ""
#else
#define WITHOUT_TAIL_CALLS(names) names
#endif

NOINLINE int helper(int value) {
  EXPECT_CHAIN("helper after_epilogue " WITHOUT_TAIL_CALLS("direct ") "main _start");
  return value + 1;
}

NOINLINE int last(int value) {
  EXPECT_CHAIN("last " WITHOUT_TAIL_CALLS("indirect after_epilogue direct ") "main _start");
  return value * 2;
}

// Set at run time, since nothing relocates a freestanding PIE.
static int (*volatile next)(int);

NOINLINE int indirect(int value) { return next(value + 1); }

NOINLINE int after_epilogue(int value) { return indirect(helper(value) + value); }

NOINLINE int direct(int value) { return after_epilogue(value + 1); }

int main(void) {
  next = last;
  return direct(1) != 12;
}
