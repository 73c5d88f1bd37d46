// The compiler's own longjmp, which restores only SP and the frame pointer.
//
// @runtime freestanding
#include "case.h"

// For clang-tidy: clang has neither builtin on aarch64.
#if defined(__clang__) && defined(__aarch64__)
#define __builtin_setjmp(context) opaque((context) == 0)
#define __builtin_longjmp(context, value) __builtin_trap()
#endif

static void* context[5];

NOINLINE void jump(void) { __builtin_longjmp(context, 1); }

NOINLINE int middle(int value) {
  jump();
  return opaque(value);
}

NOINLINE int landed(void) {
  EXPECT_CHAIN("landed catcher main _start");
  return 0;
}

NOINLINE int catcher(void) {
  if (__builtin_setjmp(context) == 0) return middle(1);
  return opaque(landed());
}

int main(void) { return opaque(catcher()); }
