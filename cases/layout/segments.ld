ENTRY(_start)

/* A gap of more than a page makes the linker start a segment. */
SECTIONS {
  . = SEGMENT_START("text-segment", 0x10000) + SIZEOF_HEADERS;
  .note.gnu.build-id : { *(.note.gnu.build-id) }
  .text : { *(.low .text) }
  . += 0x3000;
  .eh_frame_hdr : { *(.eh_frame_hdr) }
  .eh_frame : { *(.eh_frame) }
  . += 0x5000;
  .high : { *(.high) }
  . += 0x20000;
  .highest : { *(.highest) }
  . += 0x2000;
  .dynamic : { *(.dynamic) }
  .got : { *(.got .got.plt) }
}
