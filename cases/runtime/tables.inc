// For cases that write their table byte by byte; see docs/coverage.md. Such a case is a list of features,
// each a function of its own, and _start calls them in turn.
#include "case.inc"
#include "columns.inc"
#include "by_column.inc"
#include "dwarf.inc"

// The bytes from SP to the CFA in an open frame, and those above the CFA that a feature may use.
#define FRAME 112
#define SPARE 64

#if WORD == 8
#define WIDE(for64, for32) for64
#else
#define WIDE(for64, for32) for32
#endif

// Registers by column

.macro move_out_of from, to
  move \to, \from
.endm

.macro move_from_column to, column
  on \column, move_out_of, \to
.endm

.macro copy to, from
  on \to, move_from_column, \from
.endm

.macro clobber column
  on \column, load_constant, (0xbad0 + \column)
.endm

.macro point_below_sp column, distance
  on \column, load_word, \distance
  on \column, subtract_from_sp
.endm

// Entries. Each stays open for more instructions until the next begins.

.macro close_entry
  IN_TABLE(.balign 4, 0; 7720:)
.endm

.macro open_entry
  close_entry
  IN_TABLE(7721:)
  .if .Llong
    emit 4byte, 0xffffffff
    emit 8byte, (7720f - 7721b - 12)
  .else
    emit 4byte, (7720f - 7721b - 4)
  .endif
.endm

.macro entry_id value
  .if .Llong && !IS_EH_FRAME
    emit 8byte, \value
  .else
    emit 4byte, \value
  .endif
.endm

// Nothing calls a personality routine or reads an LSDA here, so any address serves.
.macro unused_pointer encoding
  .if ((\encoding) & 0x70) == datarel || ((\encoding) & 0x70) == funcrel
    pointer \encoding, 0x0b0b
  .else
    pointer \encoding, TEXT(leaf)
  .endif
.endm

// The letter X stands for an augmentation that no reader knows. Its data would be fatal as instructions.
.macro augmentation_data letters, personality
  .set .Lsized, 0
  .irpc letter, \letters
    .ifc \letter, z
      .set .Lsized, 1
      emit uleb128, (7723f - 7722f)
      IN_TABLE(7722:)
    .endif
    .ifc \letter, R
      emit byte, .Lencoding
    .endif
    .ifc \letter, P
      emit byte, \personality
      unused_pointer \personality
    .endif
    .ifc \letter, L
      emit byte, .Llsda
    .endif
    .ifc \letter, X
      IN_TABLE(.fill 130, 1, 0x0b)
    .endif
  .endr
  IN_TABLE(7723:)
.endm

.macro cie letters=zR, encoding=(pcrel+sdata4), version=1, code_factor=1, data_factor=-WORD, \
           return=DWARF_RETURN, personality=omit, lsda=omit, long=0
  .set .Llong, \long
  .set .Lencoding, \encoding
  .set .Llsda, \lsda
  .set .Lcode_factor, \code_factor
  .set .Ldata_factor, \data_factor
  .set .Lreturn, \return
  open_entry
  .set .Lcie, 7721b
  entry_id (IS_EH_FRAME - 1)
  emit byte, \version
  .ifnc \letters, none
    IN_TABLE(.ascii "\letters")
  .endif
  emit byte, 0
  .ifc \letters, eh
    emit dc.a, 0x0b0b0b0b
  .endif
  .if \version == 4
    IN_TABLE(.byte WORD, 0)
  .endif
  emit uleb128, \code_factor
  emit sleb128, \data_factor
  // From version 3 on the column is a ULEB128. Padding it tells that from a byte.
  .if \version == 1
    emit byte, \return
  .else
    IN_TABLE(.byte 0x80 + \return, 0)
  .endif
  augmentation_data \letters, \personality

  DW_CFA_def_cfa DWARF_SP, CALL_BYTES
  .if CALL_BYTES
    saved_at \return, -WORD
  .elseif \return != DWARF_RETURN
    DW_CFA_register \return, DWARF_RETURN
  .endif
  // libdw 0.188 loses rbx where it has no rule, which would put a finding on every sample.
  DW_CFA_same_value KEPT0
.endm

.macro saved_at column, offset
  .if (\offset) / .Ldata_factor >= 0
    DW_CFA_offset \column, ((\offset) / .Ldata_factor)
  .else
    DW_CFA_offset_extended_sf \column, ((\offset) / .Ldata_factor)
  .endif
.endm

// An indirect address leads into the FDE's own augmentation data, unless `slot` says where.
.macro fde name, slot
  open_entry
  .if IS_EH_FRAME
    entry_id (7724f - 4 - .Lcie)
  .else
    entry_id (.Lcie - .Ltable)
  .endif
  IN_TABLE(7724:)
  .ifnb \slot
    pointer .Lencoding, TEXT(\slot)
  .elseif .Lencoding & indirect
    pointer .Lencoding, TABLE(7725f)
  .else
    pointer .Lencoding, TEXT(\name)
  .endif
  in_format .Lencoding, (.Lend_of_\name - \name)
  .if .Lsized
    emit uleb128, (7726f - 7722f)
    IN_TABLE(7722:)
    unused_pointer .Llsda
    .if .Lencoding & indirect
      IN_TABLE(7725: .dc.a \name)
    .endif
    IN_TABLE(7726:)
  .endif
.endm

// Functions

.macro described name, slot
  .balign 4
  .type \name, %function
\name:
7730:
  fde \name, \slot
.endm

.macro end_described name
.Lend_of_\name:
  .size \name, . - \name
.endm

#define IN_START(...) .pushsection .text, 0; __VA_ARGS__; .popsection

.macro feature name, slot
  IN_START(call_to \name)
  described \name, \slot
.endm

.macro end_feature name
  ret
  end_described \name
.endm

// Starts a row at the next instruction, or `early` bytes before it.
.macro row form=DW_CFA_advance_loc1, early=0
  .set .Lrow\@, 7730b
  .set .Lnext\@, . - \early
  .ifc \form, DW_CFA_set_loc
    DW_CFA_set_loc
    pointer .Lencoding, TEXT(.Lnext\@)
  .else
    \form ((.Lnext\@ - .Lrow\@) / .Lcode_factor)
  .endif
7730:
.endm

// Frames. In an open one the return address is in the word below the CFA on every architecture.

.macro grow bytes, form=DW_CFA_advance_loc1
  add_constant SP, -(\bytes)
  .set .Lframe, .Lframe + \bytes
  row \form
  DW_CFA_def_cfa_offset .Lframe
.endm

.macro put column, offset
  on \column, store, SP, (.Lframe + \offset)
.endm

.macro take column, offset
  on \column, load, SP, (.Lframe + \offset)
.endm

.macro save column, offset
  put \column, \offset
  row
  saved_at \column, \offset
.endm

.macro reload column, offset
  take \column, \offset
  row
  DW_CFA_restore \column
.endm

.macro open_frame size=FRAME
  .set .Lframe, CALL_BYTES
  grow (\size - CALL_BYTES)
  .if !CALL_BYTES
    put DWARF_RETURN, -WORD
    row
    saved_at .Lreturn, -WORD
  .endif
.endm

.macro close_frame
  .if !CALL_BYTES
    take DWARF_RETURN, -WORD
    row
    DW_CFA_restore .Lreturn
  .endif
  grow (CALL_BYTES - .Lframe)
.endm

.macro framed name, size=FRAME, slot
  feature \name, \slot
  open_frame \size
.endm

.macro end_framed name
  close_frame
  end_feature \name
.endm

// Starts a row whose CFA is wrong until it is defined again, so that a reader cannot get by on the old rule.
.macro row_with_new_cfa
  row
  DW_CFA_def_cfa DWARF_SP, (2 * WORD)
.endm

// Puts the present row on trial in frame 0 and in frame 1.
.macro try_row
  call_to leaf
  nop
.endm

// A feature that lies in its CIE or the head of its FDE.
.macro plain_feature name, slot
  framed \name, FRAME, \slot
  save KEPT1, (-3 * WORD)
  clobber KEPT1
  try_row
  reload KEPT1, (-3 * WORD)
  end_framed \name
.endm

// For one instruction the CFA is right only if the operators give `value`. The code itself puts the
// difference in a register, so a misread constant cannot cancel out.
#define GIVES(value, ...)                                                                       \
  point_below_sp DWARF_SCRATCH0, (value); row_with_new_cfa;                                     \
  DW_CFA_def_cfa_expression; BLOCK(__VA_ARGS__; DW_OP_breg DWARF_SCRATCH0, .Lframe; DW_OP_plus); \
  7731: nop; row; DW_CFA_def_cfa DWARF_SP, .Lframe

// Unwinders that scan the table meet these entries first, so no later one can hide them.
.macro begin_features
  .text
  .globl _start
  .if IS_EH_FRAME
    cie
  .else
    cie none, absptr
  .endif
  described _start
  DW_CFA_undefined DWARF_RETURN
  add_constant SP, -SPARE
  .irp column, PRESERVED_COLUMNS
    on \column, load_word, (WIDE(0x8899aabbccddee00, 0xccddee00) + \column)
  .endr
  .text 1
  described leaf
  end_feature leaf
.endm

.macro end_features
  close_entry
  .text 0
  load_constant RESULT, 0
  .set .Lhas_table, 0
  exit_process RESULT
  end_described _start
.endm
