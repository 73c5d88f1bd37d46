// Two frames each hold more values across a call than there are callee-saved registers, so the inner
// one saves them all.
//
// @runtime freestanding
#include "case.h"

NOINLINE int leaf(int value) {
  EXPECT_CHAIN("leaf inner outer main _start");
  return value;
}

static inline __attribute__((always_inline)) int hold_across(int (*callee)(int), int seed) {
  int a = opaque(seed + 1), b = opaque(seed + 2), c = opaque(seed + 3), d = opaque(seed + 4);
  int e = opaque(seed + 5), f = opaque(seed + 6), g = opaque(seed + 7), h = opaque(seed + 8);
  int i = opaque(seed + 9), j = opaque(seed + 10), k = opaque(seed + 11);
  int sum = callee(seed * 2);
  sum += opaque(a) + opaque(b) + opaque(c) + opaque(d) + opaque(e) + opaque(f);
  return sum + opaque(g) + opaque(h) + opaque(i) + opaque(j) + opaque(k);
}

NOINLINE int inner(int seed) { return hold_across(leaf, seed); }

NOINLINE int outer(int seed) { return hold_across(inner, seed); }

int main(void) { return outer(100) != 3832; }
