// A coroutine made with makecontext. It yields once, then returns to the address that glibc planted.
//
// @runtime hosted
// @flags -static
#include <ucontext.h>

#include "case.h"

static ucontext_t main_context, coroutine_context;
static _Alignas(16) char coroutine_stack[16384];
static int steps;

NOINLINE void step(void) {
  EXPECT_CHAIN("step coroutine ?");
  ++steps;
}

NOINLINE void coroutine(void) {
  step();
  swapcontext(&coroutine_context, &main_context);
  step();
  escape(&steps);
}

NOINLINE void resume(void) {
  swapcontext(&main_context, &coroutine_context);
  EXPECT_CHAIN("resume main ...");
}

int main(void) {
  getcontext(&coroutine_context);
  coroutine_context.uc_stack = (stack_t){.ss_sp = coroutine_stack, .ss_size = sizeof coroutine_stack};
  coroutine_context.uc_link = &main_context;
  makecontext(&coroutine_context, coroutine, 0);
  resume();
  resume();
  return steps != 2;
}
