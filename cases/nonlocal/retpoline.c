// gcc's retpolines for indirect calls and tail calls, and its return thunk for every return.
//
// @runtime freestanding
// @archs x86_64 i686
// @flags -mindirect-branch=thunk -mfunction-return=thunk -fcf-protection=none
#include "case.h"

NOINLINE int target(int value) {
  EXPECT_CHAIN("target ? main _start");
  return value + 1;
}

static int (*volatile pointer)(int) = target;

NOINLINE int calls(int value) { return opaque(pointer(value)); }

NOINLINE int tail_calls(int value) { return pointer(value); }

NOINLINE int calls_tail_caller(int value) { return opaque(tail_calls(value)); }

int main(void) { return calls(1) + calls_tail_caller(2) != 5; }
