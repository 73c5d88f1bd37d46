// glibc's longjmp out of a recursion, and its siglongjmp out of a signal handler.
//
// @runtime hosted
// @flags -static
#include <setjmp.h>
#include <signal.h>

#include "case.h"

static jmp_buf plain_context;
static sigjmp_buf signal_context;

NOINLINE int descend(int depth) {
  if (depth == 0) longjmp(plain_context, 1);
  return depth < 0 ? 0 : opaque(descend(depth - 1));
}

SIGNAL_HANDLER void handler(int number) {
  EXPECT_CHAIN("handler ? trap main ...");
  siglongjmp(signal_context, number);
}

NOINLINE void trap(void) { __builtin_trap(); }

NOINLINE void landed(void) { EXPECT_CHAIN("landed main ..."); }

int main(void) {
  if (setjmp(plain_context) == 0) return descend(3) + 1;
  landed();

  // Which signal a trap raises depends on the architecture.
  signal(SIGILL, handler);
  signal(SIGTRAP, handler);
  if (sigsetjmp(signal_context, 1) == 0) {
    trap();
    return 1;
  }
  landed();
  return 0;
}
