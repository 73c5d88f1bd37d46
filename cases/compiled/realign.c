// Over-aligned locals. With a variable-length array as well, gcc on x86 keeps the incoming SP in a
// register of its own (DRAP) and describes the frame with DWARF expressions.
//
// @runtime freestanding
#include "case.h"

NOINLINE int leaf(char* aligned) {
  EXPECT_CHAIN("leaf fixed_size variable_size main _start");
  return (unsigned long)aligned % 64 == 0;
}

NOINLINE int fixed_size(void) {
  _Alignas(64) char aligned[64];
  return opaque(leaf(aligned));
}

NOINLINE int variable_size(int size) {
  _Alignas(128) char aligned[32];
  char variable[size];
  escape(aligned);
  escape(variable);
  return fixed_size() + size;
}

int main(void) { return variable_size(40) != 41; }
