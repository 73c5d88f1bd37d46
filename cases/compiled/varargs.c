// Arguments passed on the stack, which move SP in the middle of the caller on x86.
//
// @runtime freestanding
#include <stdarg.h>

#include "case.h"

NOINLINE int sum(int count, ...) {
  EXPECT_CHAIN("sum caller main _start");
  va_list values;
  va_start(values, count);
  int total = 0;
  while (count-- > 0) total += va_arg(values, int);
  va_end(values);
  return total;
}

NOINLINE int caller(int first) { return sum(10, first, 2, 3, 4, 5, 6, 7, 8, 9, 10) + sum(1, first); }

int main(void) { return caller(1) != 56; }
