// Compiled with frame pointers and no tables. The prologues save registers that only their instructions tell
// of.
//
// @runtime freestanding
// @flags -fno-asynchronous-unwind-tables -fno-unwind-tables -fno-omit-frame-pointer
#include "case.h"

NOINLINE int leaf(int value) {
  EXPECT_CHAIN("leaf inner outer main _start");
  return value + 1;
}

NOINLINE int inner(int first, int second) { return leaf(first) * leaf(second) + first - second; }

NOINLINE int outer(int first, int second) { return inner(first, second) + inner(second, first) + first; }

int main(void) { return outer(2, 3) != 26; }
