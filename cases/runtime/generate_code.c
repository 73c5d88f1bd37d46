#include "freestanding.h"

uintptr_t* map_code_page(void);

void generate_code(const uintptr_t* start, const uintptr_t* end) {
  // Volatile, or the loop becomes a call to memcpy. QEMU needs no cache maintenance.
  volatile uintptr_t* code = map_code_page();
  while (start < end) *code++ = *start++;
}
