// unw_step, from the handler and through its signal frame.
#include "common.h"

void unwindcheck_unwind(const struct unwindcheck_walk* walk) {
  // It starts as zeros because on x86 and aarch64 unw_init_local leaves eh_valid_mask as it finds it.
  static unw_cursor_t cursor;
  unw_context_t context;
  (void)unw_getcontext(&context);
  add_frames(walk, &cursor, unw_init_local(&cursor, &context));
}

void unwindcheck_describe(struct unwindcheck_description* description) { describe(description, 1); }
