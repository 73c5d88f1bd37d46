ENTRY(_start)

PHDRS {
  code PT_LOAD FILEHDR PHDRS;
  header PT_GNU_EH_FRAME;
}

SECTIONS {
  . = 0x400000 + SIZEOF_HEADERS;
  .text : { *(.text) } :code
  /* Version 1, a pcrel sdata4 pointer, and DW_EH_PE_omit for the count and the table. */
  .eh_frame_hdr ALIGN(4) : { BYTE(1) BYTE(0x1b) BYTE(0xff) BYTE(0xff) LONG(ADDR(.eh_frame) - ABSOLUTE(.)) } :code :header
  .eh_frame : { *(.eh_frame) LONG(0) } :code
}
