// On i686 gcc realigns the stack in main, and keeps the incoming SP in ecx meanwhile. Any function that
// is told to distrust its caller's alignment does the like.
//
// @runtime freestanding
// @archs i686 x86_64
#include "case.h"

NOINLINE int leaf(int* value) {
  EXPECT_CHAIN("leaf distrustful main _start");
  return *value;
}

NOINLINE __attribute__((force_align_arg_pointer)) int distrustful(int value) {
  _Alignas(16) int aligned = value;
  return leaf(&aligned) + value;
}

int main(void) {
  int value = 2;
  escape(&value);
  return distrustful(value) + value != 6;
}
