#pragma once

// QEMU 7.2 enters a handler with the stack misaligned by 8.
#define SIGNAL_HANDLER_ATTRIBUTES __attribute__((force_align_arg_pointer))
