// Registers by column. `on 3, load, SP, 8` is `load %rbx, SP, 8`. Needs columns.inc.
.macro on column, operation, operands:vararg
  .set .Lcolumn\@, 0
  .irp register, REGISTERS_BY_COLUMN
    .if .Lcolumn\@ == \column
      .ifb \operands
        \operation \register
      .else
        \operation \register, \operands
      .endif
    .endif
    .set .Lcolumn\@, .Lcolumn\@ + 1
  .endr
.endm
