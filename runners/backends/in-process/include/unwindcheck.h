/* How an in-process unwinder plugs into unwindcheck. docs/in-process.md has an example. */
#ifndef UNWINDCHECK_H
#define UNWINDCHECK_H

#include <stdint.h>
#include <ucontext.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The stack pointer or a callee-saved register. */
struct unwindcheck_register {
  int is_sp;
  int dwarf;
  /* Its UNW_* number in libunwind, which on i686 is not DWARF's. */
  int libunwind;
};

/* Stores the register's value in the frame at `cursor` and returns 1, or returns 0 if it is unknown. */
/* NOLINTNEXTLINE(modernize-use-using): this is C */
typedef int unwindcheck_reader(void* cursor, const struct unwindcheck_register* reg, uintptr_t* value);

struct unwindcheck_walk {
  /* The signal handler's third argument. It holds the sample's registers. */
  ucontext_t* context;
  /* Takes the next frame, and returns 0 when it wants no more. `read` may be NULL. Start at the interrupted
     frame or at your own: the frames of the handler are left out for you. */
  int (*add_frame)(uintptr_t pc, unwindcheck_reader* read, void* cursor);
  /* Takes the error with which the unwinder stopped. It is shown to people and never judged. */
  void (*explain)(const char* error);
  /* Room for a function like backtrace(3). */
  void** buffer;
  int capacity;
};

/* Required. It is called in a signal handler, once for each sample. */
__attribute__((visibility("default"))) void unwindcheck_unwind(const struct unwindcheck_walk* walk);

struct unwindcheck_description {
  /* By default the library's file name, and "1". */
  const char* name;
  const char* version;
  /* Whether frames come with a reader, and are to be judged on SP and on the callee-saved registers. */
  int reports_sp;
  int reports_registers;
  /* Empties the unwinder's caches. An unwinder that has any needs this, or `can_be_rolled_back`. */
  void (*forget)(void); /* NOLINT(modernize-redundant-void-arg): this is C */
  /* Gets the .eh_frame of each module that has no PT_GNU_EH_FRAME, as the module's crtbegin would give it. */
  void (*register_frames)(const void* eh_frame);
  /* Set it if the unwinder may be reset by putting its static data and its own mappings back as they were
     after a first walk. What it then pointed to in the heap must never change. */
  int can_be_rolled_back;
  /* Set it if the unwinder opens a module's file only to look for .debug_frame, or for an .eh_frame that has
     no header. Other modules then get a name that cannot be opened, which saves time. */
  int opens_files_only_for_tables;
};

/* Optional. It is called once, with the defaults filled in. */
__attribute__((visibility("default"))) void unwindcheck_describe(struct unwindcheck_description* description);

#ifdef __cplusplus
}
#endif

#endif
