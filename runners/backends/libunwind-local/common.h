// What libunwind's local backends share. toolchains/build-libunwind-local builds NAME.so from each NAME.c
// here.
#pragma once

#define UNW_LOCAL_ONLY
#include <ctype.h>
#include <libunwind.h>
#include <stddef.h>

#include "unwindcheck.h"

#define QUOTE(tokens) #tokens
#define TEXT_OF(macro) QUOTE(macro)

static inline int read_register(void* cursor, const struct unwindcheck_register* reg, uintptr_t* value) {
  unw_word_t word = 0;
  const int status = unw_get_reg(cursor, reg->libunwind, &word);
  *value = word;
  return status >= 0;
}

// `status` is that of setting the cursor up.
static inline void add_frames(const struct unwindcheck_walk* walk, unw_cursor_t* cursor, int status) {
  for (int is_first = 1; status > 0 || (status == 0 && is_first); is_first = 0) {
    unw_word_t pc = 0;
    unw_get_reg(cursor, UNW_REG_IP, &pc);
    // A return address of 0 ends a chain; some targets leave it to the client to see that.
    if (pc == 0 && !is_first && unw_is_signal_frame(cursor) == 0) return;
    if (!walk->add_frame(pc, read_register, cursor)) return;
    status = unw_step(cursor);
  }
  if (status < 0) walk->explain(unw_strerror(status));
}

// Unmaps the copies of .debug_frame, which rolling back would only lose.
static inline void forget(void) { unw_flush_cache(unw_local_addr_space, 0, 0); }

static inline void describe(struct unwindcheck_description* description, int reports_registers) {
  // Releases split "1.6.2" and "1.7-rc1" over these macros in different ways.
#define RELEASE TEXT_OF(UNW_VERSION_MAJOR) "." TEXT_OF(UNW_VERSION_MINOR)
#define EXTRA TEXT_OF(UNW_VERSION_EXTRA)
  description->version = isdigit(EXTRA[0]) ? RELEASE "." EXTRA : RELEASE EXTRA;
  description->reports_sp = reports_registers;
  description->reports_registers = reports_registers;
  description->forget = forget;
  description->can_be_rolled_back = 1;
  description->opens_files_only_for_tables = 1;
}
