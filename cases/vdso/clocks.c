// Samples inside the vDSO's clock functions, which only the vDSO's own table leads out of.
//
// @runtime freestanding
// @needs vdso
#include <time.h>

#include "vdso.h"

// Holds any of the structures that they fill in.
static int64_t result[2];

NOINLINE int ask_clock(uintptr_t function) {
  EXPECT_CHAIN("ask_clock main _start");
  return opaque(((int (*)(int, void*))function)(CLOCK_MONOTONIC, result));
}

NOINLINE int ask_time_of_day(uintptr_t function) {
  return opaque(((int (*)(void*, void*))function)(result, NULL));
}

NOINLINE int ask_seconds(uintptr_t function) { return ((long (*)(void*))function)(NULL) == -1; }

int program(void) {
  const uintptr_t vdso = AUXILIARY_VALUE(AT_SYSINFO_EHDR);
  int failed = ask_clock(VDSO_FUNCTION(vdso, "clock_gettime"));
  failed |= ask_clock(VDSO_FUNCTION(vdso, "clock_getres"));
  failed |= ask_time_of_day(VDSO_FUNCTION(vdso, "gettimeofday"));

  // Not every architecture has these.
  const uintptr_t wide_clock = VDSO_FUNCTION(vdso, "clock_gettime64");
  if (wide_clock != 0) failed |= ask_clock(wide_clock);
  const uintptr_t seconds = VDSO_FUNCTION(vdso, "time");
  if (seconds != 0) failed |= ask_seconds(seconds);
  return failed != 0;
}
