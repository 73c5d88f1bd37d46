// unw_backtrace, which has a cache of its own and falls back on unw_step.
#include <string.h>

#include "common.h"

// unw_backtrace reads parts of its cursor and context that it has not set, such as x30 on aarch64. They must
// not hold what an earlier walk left on the stack.
__attribute__((noinline)) static void clear_stack(void) {
  char room[16 << 10];
  explicit_bzero(room, sizeof room);
}

void unwindcheck_unwind(const struct unwindcheck_walk* walk) {
  clear_stack();
  const int count = unw_backtrace(walk->buffer, walk->capacity);
  for (int i = 0; i < count && walk->add_frame((uintptr_t)walk->buffer[i], NULL, NULL);) ++i;
}

void unwindcheck_describe(struct unwindcheck_description* description) { describe(description, 0); }
