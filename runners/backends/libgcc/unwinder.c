// libgcc's _Unwind_Backtrace, from libgcc_s.
#include <stddef.h>
#include <unwind.h>

#include "unwindcheck.h"

#define QUOTE(tokens) #tokens
#define TEXT_OF(macro) QUOTE(macro)

void __register_frame(void* eh_frame);  // NOLINT(bugprone-reserved-identifier)

// A context starts with the place of each register, and _Unwind_GetGR follows it without a test. SP has one
// only where a rule gave it, as in a signal frame. Elsewhere libgcc takes the callee's CFA.
static int read_register(void* context, const struct unwindcheck_register* reg, uintptr_t* value) {
  const int is_cfa = reg->is_sp && ((void**)context)[reg->dwarf] == NULL;
  *value = is_cfa ? _Unwind_GetCFA(context) : _Unwind_GetGR(context, reg->dwarf);
  return 1;
}

static _Unwind_Reason_Code visit(struct _Unwind_Context* context, void* argument) {
  const struct unwindcheck_walk* walk = argument;
  int was_interrupted = 0;
  const uintptr_t pc = _Unwind_GetIPInfo(context, &was_interrupted);
  // The outermost frame is followed by one at address 0.
  if (pc == 0 && !was_interrupted) return _URC_END_OF_STACK;
  return walk->add_frame(pc, read_register, context) ? _URC_NO_REASON : _URC_END_OF_STACK;
}

void unwindcheck_unwind(const struct unwindcheck_walk* walk) { _Unwind_Backtrace(visit, (void*)walk); }

static void register_frames(const void* eh_frame) { __register_frame((void*)eh_frame); }

void unwindcheck_describe(struct unwindcheck_description* description) {
  description->version = TEXT_OF(__GNUC__);
  description->reports_sp = 1;
  description->reports_registers = 1;
  description->register_frames = register_frames;
  description->can_be_rolled_back = 1;
}
