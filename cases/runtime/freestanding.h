// The services of the freestanding runtime. System headers supply only constants and types.
#pragma once

#include <signal.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/mman.h>

#include "case.h"

long system_call(long number, long first, long second, long third, long fourth);
_Noreturn void exit_with(int status);

// Touching a closed page raises SIGSEGV. A handler that opens it lets the instruction run again, so
// no saved PC is edited and no process id is needed.
typedef struct {
  _Alignas(4096) volatile char bytes[4096];
} Page;

void close_page(Page* page);
void open_page(Page* page);

typedef void SignalHandler(int number);
typedef void Trampoline(void);

// The same instructions, with and without an unwind table.
Trampoline signal_return, bare_signal_return;

// `flags` are those of sigaction. SA_SIGINFO is always added.
void handle_signal(int number, SignalHandler* handler, int flags, Trampoline* trampoline);
// The same, but adds no flag. With no trampoline, the kernel supplies one where it can.
void install_handler(int number, SignalHandler* handler, int flags, Trampoline* trampoline);
void use_signal_stack(void* base, size_t size);

// Copies position-independent code to a fresh anonymous page, CODE_PAGE of control.inc.
void generate_code(const uintptr_t* start, const uintptr_t* end);
