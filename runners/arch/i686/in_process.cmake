# How the program in-process keeps out of a recording's way. QEMU hands out free addresses downwards from just above
# 0x40000000. So the program is padded to cover them, which pushes its stack and libraries below it.
set(in_process_address 0x2c000000)
set(in_process_stack 8388608)
set(in_process_padding 0x18000000)
set(in_process_handler_attribute "")
