// Finds the vDSO and its functions, as a C library would.
#pragma once

#include <link.h>

#include "freestanding.h"

// Stands for main, whose stack gcc would realign on i686, so that its CFA could not be read.
int program(void) __asm__("main");

// For `program` alone: _start calls it with the SP that the process was given.
#define AUXILIARY_VALUE(type) auxiliary_value(__builtin_dwarf_cfa(), type)

// The stack starts with argc, two lists that each end in a null, and the pairs of the auxiliary vector.
static inline uintptr_t auxiliary_value(const uintptr_t* word, uintptr_t type) {
  for (int nulls = 0; nulls < 2;) nulls += *++word == 0;
  for (++word; word[0] != AT_NULL; word += 2) {
    if (word[0] == type) return word[1];
  }
  exit_with(1);
}

static inline int same_text(const char* one, const char* other) {
  for (; *one == *other; ++one, ++other) {
    if (*one == '\0') return 1;
  }
  return 0;
}

// Architectures call a function __vdso_NAME or __kernel_NAME.
#define VDSO_FUNCTION(vdso, name) find_function(vdso, "__vdso_" name, "__kernel_" name)

// 0 if there is no such function.
static inline uintptr_t find_function(uintptr_t vdso, const char* name, const char* other_name) {
  const ElfW(Ehdr)* header = (const void*)vdso;
  const ElfW(Shdr)* sections = (const void*)(vdso + header->e_shoff);
  const ElfW(Shdr)* table = sections;
  while (table->sh_type != SHT_DYNSYM) ++table;

  const ElfW(Sym)* symbols = (const void*)(vdso + table->sh_offset);
  for (size_t i = 0; i < table->sh_size / sizeof *symbols; ++i) {
    const char* found = (const char*)vdso + sections[table->sh_link].sh_offset + symbols[i].st_name;
    if (!same_text(found, name) && !same_text(found, other_name)) continue;
    const ElfW(Shdr)* code = &sections[symbols[i].st_shndx];
    return vdso + code->sh_offset + (symbols[i].st_value - code->sh_addr);
  }
  return 0;
}
