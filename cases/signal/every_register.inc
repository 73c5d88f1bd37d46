#include "control.inc"

// A function that faults while each general register holds a value of its own, its DWARF column plus 16.
// Its CFA is SP plus a constant only if every one of them is read back right.
.macro needs_every_register name
  function \name
    push_preserved
    .set .Lcolumn, 0
    .irp register, GENERAL_REGISTERS
      .ifnc \register, SP
        load_constant \register, (.Lcolumn + 16)
      .endif
      .set .Lcolumn, .Lcolumn + 1
    .endr

    // DW_CFA_def_cfa_expression: DW_OP_lit0; for each register DW_OP_breg<n> -value, DW_OP_or;
    // DW_OP_breg<sp> size, DW_OP_plus
    .cfi_escape 0x0f, 1 + 3 * (GENERAL_REGISTER_COUNT - 1) + 4, 0x30
    .set .Lcolumn, 0
    .irp register, GENERAL_REGISTERS
      .ifnc \register, SP
        .cfi_escape 0x70 + .Lcolumn, -(.Lcolumn + 16) & 0x7f, 0x21
      .endif
      .set .Lcolumn, .Lcolumn + 1
    .endr
    .cfi_escape 0x70 + DWARF_SP, (PRESERVED_AREA + RETURN_SLOT) | 0x80, 0, 0x22

    // An unwinder that takes the interrupted PC for a return address still finds this rule.
    nop
    fault
    nop
    .cfi_def_cfa SP, PRESERVED_AREA + RETURN_SLOT
    pop_preserved
    ret
  end_function \name
.endm

// Leaves no register as it was, so that only the signal frame has the interrupted values. A handler may:
// sigreturn restores them all.
function scrambling_handler
  enter_frame
  call_with open_page, fault_page
  leave_frame
  .irp register, GENERAL_REGISTERS
    .ifnc \register, SP
      load_constant \register, 0x400
    .endif
  .endr
  ret
end_function scrambling_handler

// A whole program that interrupts such a function once.
.macro interrupt_every_register trampoline, flags
  needs_every_register interrupted
  sp_based_caller caller, interrupted

  function main
    enter_frame
    handle_faults \trampoline, \flags, scrambling_handler
    call_with_fault caller
    return_success
  end_function main
.endm
