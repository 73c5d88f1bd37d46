// Just enough of a dynamic linker to map a shared object that needs no relocation, at a chosen address.
#pragma once

#include <asm/unistd.h>
#include <fcntl.h>
#include <link.h>

#include "freestanding.h"

typedef int Callback(int value);
typedef int ModuleEntry(Callback* callback, int value);

enum { kPageSize = sizeof(Page), kFreeAddress = 0x20000000 };

long map_pages(unsigned long address, unsigned long size, long access, long flags, long file, long offset);

// Returns the entry point.
static NOINLINE __attribute__((unused)) ModuleEntry* load_module(const char* path, unsigned long bias) {
  static struct {
    ElfW(Ehdr) file;
    ElfW(Phdr) segments[12];
  } headers;
  // Which higher descriptor is free depends on the tracer.
  system_call(__NR_close, 0, 0, 0, 0);
  if (system_call(__NR_openat, AT_FDCWD, (long)path, O_RDONLY, 0) != 0) exit_with(1);
  system_call(__NR_read, 0, (long)&headers, sizeof headers, 0);

  for (int i = 0; i < headers.file.e_phnum; ++i) {
    const ElfW(Phdr)* segment = &headers.segments[i];
    if (segment->p_type != PT_LOAD) continue;
    unsigned long slack = segment->p_vaddr % kPageSize;
    map_pages(bias + segment->p_vaddr - slack, segment->p_filesz + slack,
              segment->p_flags & PF_X ? PROT_READ | PROT_EXEC : PROT_READ, MAP_PRIVATE | MAP_FIXED, 0,
              (long)(segment->p_offset - slack));
  }
  return (ModuleEntry*)(bias + headers.file.e_entry);  // NOLINT(performance-no-int-to-ptr)
}
