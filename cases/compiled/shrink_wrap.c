// A prologue that runs on only one path, so that rules change in the middle of the function.
//
// @runtime freestanding
#include "case.h"

NOINLINE int leaf(int value) {
  EXPECT_CHAIN("leaf wrapped main _start");
  return value + 1;
}

NOINLINE int wrapped(int value) {
  if (__builtin_expect(value == 0, 1)) return 0;
  return leaf(value) * leaf(value + 1);
}

int main(void) { return wrapped(0) != 0 || wrapped(2) != 12; }
