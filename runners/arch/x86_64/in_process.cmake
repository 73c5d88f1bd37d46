# How the program in-process keeps out of a recording's way. QEMU hands out addresses upwards from 0x4000000000,
# the stack first. So a large stack, of which only the top is kept, pushes the rest beyond.
set(in_process_address 0x70000000)
set(in_process_stack 1073741824)
set(in_process_padding 0)
# QEMU 7.2 misaligns the stack of a signal handler.
set(in_process_handler_attribute force_align_arg_pointer)
