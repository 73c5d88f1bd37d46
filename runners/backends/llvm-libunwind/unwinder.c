// LLVM's libunwind. It cannot start from a signal's context, so it steps through the handler's frame.
#include <libunwind.h>
#include <stdio.h>

#include "unwindcheck.h"

void __unw_add_dynamic_eh_frame_section(unw_word_t eh_frame);  // NOLINT(bugprone-reserved-identifier)

// On Linux its numbers are DWARF's, whatever the names in its header say.
static int read_register(void* cursor, const struct unwindcheck_register* reg, uintptr_t* value) {
  return unw_get_reg(cursor, reg->is_sp ? UNW_REG_SP : reg->dwarf, value) == UNW_ESUCCESS;
}

void unwindcheck_unwind(const struct unwindcheck_walk* walk) {
  unw_context_t context;
  unw_cursor_t cursor;
  unw_getcontext(&context);
  unw_init_local(&cursor, &context);
  int status = 0;
  while ((status = unw_step(&cursor)) > 0) {
    unw_word_t pc = 0;
    unw_get_reg(&cursor, UNW_REG_IP, &pc);
    if (!walk->add_frame(pc, read_register, &cursor)) return;
  }
  if (status == 0) return;
  char error[32];
  snprintf(error, sizeof error, "unw_step returned %d", status);
  walk->explain(error);
}

static void register_frames(const void* eh_frame) {
  __unw_add_dynamic_eh_frame_section((unw_word_t)eh_frame);
}

void unwindcheck_describe(struct unwindcheck_description* description) {
  description->version = LLVM_VERSION;
  description->reports_sp = 1;
  description->reports_registers = 1;
  description->register_frames = register_frames;
  description->can_be_rolled_back = 1;
}
