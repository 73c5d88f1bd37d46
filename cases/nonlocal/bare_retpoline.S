// A retpoline as clang makes it, with no table, and a return thunk of the same kind.
//
// @runtime freestanding
// @archs x86_64 i686
#include "control.inc"

.macro trap_speculation
  call 2f
1:
  pause
  lfence
  jmp 1b
  .balign 16
2:
.endm

function retpoline, table=0
  trap_speculation
  store RESULT, SP, 0
  ret
end_function retpoline

function return_thunk, table=0
  trap_speculation
  lea WORD(SP), SP
  ret
end_function return_thunk

function target
  EXPECT_CHAIN("target ? main _start")
  jump_to return_thunk
end_function target

sp_based_caller by_sp, retpoline
fp_based_caller by_fp, retpoline

function main
  enter_frame
  .irp name, by_sp, by_fp
    load_address RESULT, target
    call_to \name
    EXPECT_CHAIN("main _start")
  .endr
  return_success
end_function main
