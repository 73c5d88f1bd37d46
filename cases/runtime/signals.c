#include <asm/unistd.h>
#include <stdint.h>

#include "freestanding.h"

// The kernel's SA_RESTORER and struct sigaction, which libc's headers hide.
enum { kHasTrampoline = 0x04000000 };

typedef struct {
  SignalHandler* handler;
  unsigned long flags;
  Trampoline* trampoline;
  uint64_t mask;
} KernelAction;

static void require_success(long result) {
  if (result != 0) exit_with(1);
}

static void protect(Page* page, int access) {
  require_success(system_call(__NR_mprotect, (long)page, sizeof *page, access, 0));
}

void close_page(Page* page) { protect(page, PROT_NONE); }

void open_page(Page* page) { protect(page, PROT_READ | PROT_WRITE); }

void install_handler(int number, SignalHandler* handler, int flags, Trampoline* trampoline) {
  KernelAction action = {handler, flags | (trampoline ? kHasTrampoline : 0), trampoline, 0};
  require_success(system_call(__NR_rt_sigaction, number, (long)&action, 0, sizeof action.mask));
}

void handle_signal(int number, SignalHandler* handler, int flags, Trampoline* trampoline) {
  install_handler(number, handler, flags | SA_SIGINFO, trampoline);
}

void use_signal_stack(void* base, size_t size) {
  stack_t stack = {.ss_sp = base, .ss_size = size};
  require_success(system_call(__NR_sigaltstack, (long)&stack, 0, 0, 0));
}
