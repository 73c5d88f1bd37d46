// For the tests: no unwinder, but a library that reports on the process in which it finds itself.
#include "probe.h"

#include <stddef.h>
#include <stdlib.h>

#include "unwindcheck.h"

static uintptr_t walks;
static volatile int holds_lock;

static int read_nowhere(void* cursor, const struct unwindcheck_register* reg, uintptr_t* value) {
  *value = reg->is_sp ? PROBE_SP : *(volatile uintptr_t*)cursor;
  return 1;
}

void unwindcheck_unwind(const struct unwindcheck_walk* walk) {
  while (holds_lock) continue;
  holds_lock = 1;
  ++walks;
  volatile uintptr_t* word = (uintptr_t*)PROBE_ADDRESS;
  switch (walk->capacity / PROBE_ORDER_STEP) {
    case PROBE_READS_WORD:
      walk->add_frame(*word, NULL, NULL);
      break;
    case PROBE_COUNTS_WALKS:
      walk->add_frame(walks, NULL, NULL);
      break;
    case PROBE_ABORTS:
      abort();
    case PROBE_LOOPS:
      while (holds_lock) continue;
      break;
    case PROBE_STAYS_IN_HANDLER:
      while (walk->add_frame((uintptr_t)__builtin_return_address(0), NULL, NULL)) continue;
      break;
    case PROBE_FAULTS_ON_REGISTERS:
      walk->add_frame(1, read_nowhere, (void*)word);
      break;
    default:
      break;
  }
  holds_lock = 0;
}

void unwindcheck_describe(struct unwindcheck_description* description) {
  description->reports_sp = 1;
  description->reports_registers = 1;
  description->can_be_rolled_back = getenv("PROBE_CANNOT_BE_ROLLED_BACK") == NULL;
}
