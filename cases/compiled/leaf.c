// Leaves with and without stack space. On x86_64 the second keeps its array below SP, in the red zone.
//
// @runtime freestanding
#include "case.h"

NOINLINE int leaf(int value) {
  EXPECT_CHAIN("leaf middle main _start");
  return value * 3;
}

NOINLINE int leaf_with_locals(int value) {
  int locals[4] = {value, value + 1, value + 2, value + 3};
  escape(locals);
  EXPECT_CHAIN("leaf_with_locals middle main _start");
  return locals[3];
}

NOINLINE int middle(int value) { return leaf(value) + leaf_with_locals(value); }

int main(void) { return middle(2) != 11; }
