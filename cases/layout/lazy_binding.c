// The dynamic linker's start-up, then a first call through the PLT and the resolver, and a second
// that goes straight to libc.
//
// @runtime hosted
// @flags -Wl,-z,lazy
#include <stdlib.h>

#include "case.h"

NOINLINE long parse(const char* text) {
  long value = strtol(text, NULL, 10);
  EXPECT_CHAIN("parse main ...");
  return value;
}

int main(void) { return parse("12") + parse("30") != 42; }
