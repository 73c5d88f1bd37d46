ENTRY(_start)

PHDRS {
  code PT_LOAD FILEHDR PHDRS;
  header PT_GNU_EH_FRAME;
}

/* Of each pair of sections, a variant fills one. */
SECTIONS {
  . = 0x8000 + SIZEOF_HEADERS;
  .text 0x8400 : { *(.text) } :code
  .eh_frame_hdr 0xb000 : { *(.named_header) } :code :header
  .unwind_header 0xb000 : { *(.unwind_header) } :code :header
  .eh_frame 0xc000 : { *(.eh_frame) } :code
  .unwind_table 0xc000 : { *(.unwind_table) } :code
}
