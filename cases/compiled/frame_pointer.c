// Every function that calls another keeps a frame record. A walk of the records can go wrong only in
// prologues, epilogues and leaves.
//
// @runtime freestanding
// @flags -fno-omit-frame-pointer -mno-omit-leaf-frame-pointer
#include "case.h"

NOINLINE int leaf(int value) {
  escape(&value);
  EXPECT_CHAIN("leaf inner outer main _start");
  return value + 1;
}

NOINLINE int inner(int value) { return leaf(value) * leaf(value + 1); }

NOINLINE int outer(int value) { return inner(value) + value; }

int main(void) { return outer(2) != 14; }
