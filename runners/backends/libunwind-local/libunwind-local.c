// unw_step, from the signal's context.
#include "common.h"

void unwindcheck_unwind(const struct unwindcheck_walk* walk) {
  // It starts as zeros because on x86 and aarch64 unw_init_local leaves eh_valid_mask as it finds it.
  static unw_cursor_t cursor;
  add_frames(walk, &cursor, unw_init_local2(&cursor, (unw_context_t*)walk->context, UNW_INIT_SIGNAL_FRAME));
}

void unwindcheck_describe(struct unwindcheck_description* description) { describe(description, 1); }
