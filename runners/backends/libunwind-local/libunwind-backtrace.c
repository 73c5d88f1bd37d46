// unw_backtrace, which has a cache of its own and falls back on unw_step.
#include "common.h"

void unwindcheck_unwind(const struct unwindcheck_walk* walk) {
  const int count = unw_backtrace(walk->buffer, walk->capacity);
  for (int i = 0; i < count && walk->add_frame((uintptr_t)walk->buffer[i], NULL, NULL);) ++i;
}

void unwindcheck_describe(struct unwindcheck_description* description) { describe(description, 0); }
