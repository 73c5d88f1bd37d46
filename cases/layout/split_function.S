// A function in a hot and a cold piece, with other functions between them. Those run after both pieces,
// and must not be given their rules.
//
// @runtime freestanding
#include "calls.inc"

begin split
  open_frame
  .set .Lsplit_serial, .Lserial
  call_to between
  jump_to split.cold
.Lback:
  call_to also_between
  close_frame
  ret
end_function split

INNERMOST(between, "between split main _start")
caller also_between
caller main, split, also_between

// The cold piece starts in mid-frame.
begin split.cold
  .cfi_adjust_cfa_offset PRESERVED_AREA + 16 * .Lsplit_serial
  .set .Lslot, 16 * .Lsplit_serial
  .irp register, PRESERVED_REGISTERS
    .cfi_rel_offset \register, .Lslot
    .set .Lslot, .Lslot + WORD
  .endr
  call_to between
  jump_to .Lback
end_function split.cold
