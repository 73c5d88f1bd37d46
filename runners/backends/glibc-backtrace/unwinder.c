// glibc's backtrace(3), which drives libgcc_s.
#include <execinfo.h>
#include <gnu/libc-version.h>
#include <stddef.h>

#include "unwindcheck.h"

void __register_frame(void* eh_frame);  // NOLINT(bugprone-reserved-identifier)

void unwindcheck_unwind(const struct unwindcheck_walk* walk) {
  const int count = backtrace(walk->buffer, walk->capacity);
  for (int i = 0; i < count && walk->add_frame((uintptr_t)walk->buffer[i], NULL, NULL);) ++i;
}

static void register_frames(const void* eh_frame) { __register_frame((void*)eh_frame); }

void unwindcheck_describe(struct unwindcheck_description* description) {
  description->version = gnu_get_libc_version();
  description->register_frames = register_frames;
  description->can_be_rolled_back = 1;
}
