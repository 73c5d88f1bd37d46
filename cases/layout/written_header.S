// An .eh_frame_hdr in each encoding that can hold it. The functions touch, and lie in another order than
// their FDEs. In the usual encoding a terminator after the first FDE leaves the search table the only way to
// the rest, as when an object is linked after crtend.o.
//
// The `segment` variants give the tables' sections other names, so only PT_GNU_EH_FRAME leads to them.
//
// @runtime freestanding
// @flags -Wa,--traditional-format -Wl,--traditional-format,--no-eh-frame-hdr,--build-id=none
// @flags -DTEXT_ADDRESS=0x8400 -DTABLE_ADDRESS=0xc000
// @script written_header.ld
// @variant udata2 -DENTRY=udata2 -DCOUNT=udata2 -DFRAME_POINTER=udata2
// @variant sdata8 -DENTRY=datarel+sdata8 -DCOUNT=udata8 -DFRAME_POINTER=datarel+sdata8
// @variant absptr -DENTRY=absptr -DCOUNT=uleb128 -DFRAME_POINTER=absptr
// @variant pcrel -DENTRY=pcrel+sdata4
// @variant uleb128 -DENTRY=uleb128
// @variant sleb128 -DENTRY=sleb128
// @variant datarel_sleb128 -DENTRY=datarel+sleb128
// @variant no_entries -DENTRY=omit
// @variant no_count -DENTRY=omit -DCOUNT=omit
// @variant one -DALONE
// @variant segment -DSEGMENT
// @variant segment_udata2 -DSEGMENT -DENTRY=udata2 -DCOUNT=udata2 -DFRAME_POINTER=udata2
// @variant segment_no_count -DSEGMENT -DENTRY=omit -DCOUNT=omit
// @variant segment_datarel_sleb128 -DSEGMENT -DENTRY=datarel+sleb128
#ifdef SEGMENT
#define HEADER_SECTION .unwind_header
#define EH_FRAME_SECTION .unwind_table
#else
#define HEADER_SECTION .named_header
#endif
#include "tables.inc"

#ifndef ENTRY
#define ENTRY datarel + sdata4
#endif
#ifndef COUNT
#define COUNT udata4
#endif
#ifndef FRAME_POINTER
#define FRAME_POINTER pcrel + sdata4
#endif
#define HEADER_ADDRESS 0xb000

// Each has a frame of another size, so that a neighbour's FDE misleads.
.macro link name, place, callee
  .text \place
  .type \name, %function
\name:
7730:
  fde \name
  .set .Lfde_of_\name, 7721b
  open_frame (32 + 16 * \place)
  .ifnb \callee
    call_to \callee
  .endif
  end_framed \name
.endm

.macro hidden_from_a_scan
  .if (ENTRY) == datarel + sdata4
    close_entry
    emit 4byte, 0
  .endif
.endm

#ifdef ALONE
// One FDE covers _start and its callee.
#define BY_ADDRESS _start
cie
hidden_from_a_scan
.text
.globl _start
described _start
  .set .Lfde_of__start, 7721b
  DW_CFA_remember_state
  DW_CFA_undefined DWARF_RETURN
  call_to inner
#else
#define BY_ADDRESS _start, third, second, fifth, first, fourth
cie
.text
.globl _start
described _start
  .set .Lfde_of__start, 7721b
  DW_CFA_undefined DWARF_RETURN
  call_to first
#endif
  load_constant RESULT, 0
  .set .Lhas_table, 0
  exit_process RESULT

#ifdef ALONE
  .size _start, . - _start
  .type inner, %function
inner:
  row
  DW_CFA_restore_state
  open_frame
  end_framed inner
.Lend_of__start:
#else
end_described _start
hidden_from_a_scan
link first, 4, second
link second, 2, third
link third, 1, fourth
link fourth, 5, fifth
link fifth, 3
#endif
close_entry
emit 4byte, 0

.section HEADER_SECTION, "a", %progbits
.macro field encoding, address
  .if ((\encoding) & 0x70) == pcrel
    .set .Lbase\@, HEADER_ADDRESS + (. - .Lheader)
  .elseif ((\encoding) & 0x70) == datarel
    .set .Lbase\@, HEADER_ADDRESS
  .else
    .set .Lbase\@, 0
  .endif
  .if (\encoding) != omit
    in_format (\encoding), (\address - .Lbase\@)
  .endif
.endm

// From here on the macros write to the header.
.purgem emit
.macro emit directive, value
  .\directive \value
.endm

.Lheader:
.byte 1, FRAME_POINTER, COUNT, ENTRY
field (FRAME_POINTER), TABLE_ADDRESS
.set .Lcount, 0
.irp name, BY_ADDRESS
  .set .Lcount, .Lcount + 1
.endr
field (COUNT), .Lcount
.irp name, BY_ADDRESS
  field (ENTRY), TEXT(\name)
  field (ENTRY), TABLE(.Lfde_of_\name)
.endr
