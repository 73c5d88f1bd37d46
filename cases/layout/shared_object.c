// A dynamic program at a fixed address calls a library through the PLT, and is called back. One call binds
// lazily to an IFUNC, whose resolver so runs inside the dynamic linker.
//
// @runtime hosted
// @flags -fno-pie -no-pie -Wl,-z,lazy
// @library callee -DLIBRARY
// @record --max-contexts 1
#include "case.h"

int call_back(int (*callback)(int), int value);
int chosen(int value);

#ifdef LIBRARY
int call_back(int (*callback)(int), int value) { return callback(value) + 1; }

static int implementation(int value) {
  EXPECT_CHAIN("? main ...");
  return value * 2;
}

static int (*choose(void))(int) { return implementation; }

int chosen(int value) __attribute__((ifunc("choose")));
#else
NOINLINE int callback(int value) {
  EXPECT_CHAIN("callback call_back main ...");
  return value;
}

int main(void) { return chosen(chosen(call_back(callback, 1))) != 8; }
#endif
