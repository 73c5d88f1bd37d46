// A C++ exception that runs a destructor, is caught, rethrown and caught again.
//
// @runtime hosted
// @flags -static-libstdc++ -static-libgcc
#include <stdexcept>

#include "case.h"

// C linkage keeps the names in the declared chains readable.
extern "C" {

static int cleanups = 0;

NOINLINE void clean_up() {
  EXPECT_CHAIN("clean_up with_destructor rethrower main ...");
  ++cleanups;
}

struct Guard {
  __attribute__((always_inline)) ~Guard() { clean_up(); }
};

NOINLINE void thrower() { throw std::runtime_error("thrown"); }

NOINLINE void with_destructor() {
  Guard guard;
  thrower();
}

NOINLINE void rethrower() {
  try {
    with_destructor();
  } catch (...) {
    throw;
  }
}

NOINLINE int after_catch() {
  EXPECT_CHAIN("after_catch main ...");
  return cleanups;
}
}

int main() {
  try {
    rethrower();
  } catch (const std::runtime_error&) {
    return after_catch() - 1;
  }
  return 1;
}
