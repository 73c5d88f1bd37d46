// Static glibc from start to exit: a callback from qsort, and the hand-written multiple-precision
// assembly behind printf and strtod.
//
// @runtime hosted
// @flags -static
#include <stdio.h>
#include <stdlib.h>

#include "case.h"

enum { kCount = 24 };

NOINLINE int compare(const void* left, const void* right) {
  EXPECT_CHAIN("compare ...");
  double a = *(const double*)left, b = *(const double*)right;
  return (a > b) - (a < b);
}

int main(void) {
  double values[kCount];
  long double value = 1.2345e-120L;
  for (int i = 0; i < kCount; ++i) {
    char text[64];
    snprintf(text, sizeof text, "%.25Lg", value);
    values[i] = strtod(text, NULL);
    value *= -3.7e10L;
  }
  qsort(values, kCount, sizeof values[0], compare);
  printf("%Lg\n", (long double)values[0]);
  return !(values[0] < 0 && values[kCount - 1] > 0);
}
