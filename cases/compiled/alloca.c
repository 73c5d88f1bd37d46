// Frames whose size is known only at run time, so that the CFA must follow the frame pointer.
//
// @runtime freestanding
#include "case.h"

NOINLINE int fill(char* bytes, int size) {
  EXPECT_CHAIN("fill with_array with_alloca main _start");
  bytes[size - 1] = 1;
  return size;
}

NOINLINE int with_array(int size) {
  char bytes[size];
  return opaque(fill(bytes, size));
}

NOINLINE int with_alloca(int rounds) {
  int total = 0;
  for (int round = 1; round <= rounds; ++round) {
    escape(__builtin_alloca(round * 24));
    total += with_array(round * 10);
  }
  return total;
}

int main(void) { return with_alloca(3) != 60; }
