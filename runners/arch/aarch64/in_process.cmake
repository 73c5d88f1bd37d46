# How the program in-process keeps out of a recording's way. QEMU hands out addresses upwards from 0x5500000000,
# the stack first. So a large stack, of which only the top is kept, pushes the rest beyond.
set(in_process_address 0x70000000)
set(in_process_stack 1073741824)
set(in_process_padding 0)
set(in_process_handler_attribute "")
