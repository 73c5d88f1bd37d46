// Callees that pop their own arguments, so that SP after the return is not SP at the call.
//
// @runtime freestanding
// @archs i686
#include "case.h"

NOINLINE __attribute__((fastcall)) int pops_one(int a, int b, int c) {
  EXPECT_CHAIN("pops_one pops_three main _start");
  return a + b + c;
}

NOINLINE __attribute__((stdcall)) int pops_three(int a, int b, int c) {
  return pops_one(a, b, c) * pops_one(c, b, a);
}

int main(void) { return pops_three(1, 2, 3) != 36; }
