// A structure returned in memory. On i686 the callee pops the hidden pointer with `ret $4`.
//
// @runtime freestanding
#include "case.h"

typedef struct {
  long first, second, third;
} Triple;

NOINLINE Triple make(long value) {
  EXPECT_CHAIN("make scale main _start");
  return (Triple){value, value + 1, value + 2};
}

NOINLINE Triple scale(long value) {
  Triple triple = make(value);
  return (Triple){triple.first * value, triple.second * value, triple.third * value};
}

int main(void) { return scale(3).third != 15; }
