// A frame of several pages. On x86 a loop probes it while the CFA rests on a scratch register.
//
// @runtime freestanding
// @flags.x86_64 -fstack-clash-protection
// @flags.i686 -fstack-clash-protection
#include "case.h"

enum { kSize = 20000 };

NOINLINE int leaf(char* bytes) {
  EXPECT_CHAIN("leaf large main _start");
  return bytes[kSize - 1];
}

NOINLINE int large(char value) {
  char bytes[kSize];
  bytes[kSize - 1] = value;
  return opaque(leaf(bytes));
}

int main(void) { return large(7) != 7; }
