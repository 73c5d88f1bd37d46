// One module lies in the gap between two segments of another, and the chain runs through all three.
//
// @runtime freestanding
// @module outer -DOUTER -Wl,-e,enter_outer,--section-start=.far=0x100000
// @module inner -DINNER -Wl,-e,enter_inner
#include "loader.h"

#if defined(OUTER)
static NOINLINE __attribute__((section(".far"))) int beyond_gap(Callback* callback, int value) {
  return opaque(callback(value)) + 1;
}

int enter_outer(Callback* callback, int value) { return opaque(beyond_gap(callback, value)) + 1; }
#elif defined(INNER)
int enter_inner(Callback* callback, int value) {
  char frame[48];
  escape(frame);
  return callback(value) + 1;
}
#else
static ModuleEntry* inner;

NOINLINE int leaf(int value) {
  EXPECT_CHAIN("leaf enter_inner between beyond_gap enter_outer main _start");
  return value;
}

NOINLINE int between(int value) { return opaque(inner(leaf, value)); }

int main(void) {
  ModuleEntry* outer = load_module("module_in_gap-outer.so", kFreeAddress);
  inner = load_module("module_in_gap-inner.so", kFreeAddress + 0x80000);
  return outer(between, 0) != 3;
}
#endif
