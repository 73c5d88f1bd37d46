// gcc on x86 splits this function in two. The cold part has its own table, which starts in mid-frame.
//
// @runtime freestanding
#include "case.h"

NOINLINE __attribute__((cold)) int rare(int value) {
  EXPECT_CHAIN("rare split main _start");
  return -value;
}

NOINLINE int common(int value) { return value + 1; }

NOINLINE int split(int value) {
  int result = common(value);
  if (result < 0) result = rare(result) * value;
  return common(result) + value;
}

int main(void) { return split(1) != 4 || split(-3) != -8; }
