#pragma once

#include <elf.h>

#include "arch/debugging.hpp"

namespace unwindcheck::x86_family {

// An XSAVE area with only x87 and SSE state. lldb takes a core for Linux's only if it has such a note.
inline std::vector<RegisterNote> registerNotes(const Registers&, Word) {
  constexpr std::size_t kXcr0Offset = 464;
  Bytes area(576);
  area[kXcr0Offset] = 0b11;
  return {{NT_X86_XSTATE, area}};
}

// gdb refuses a description that lacks one of these, and knows Linux's signal frames only with the last.
inline std::vector<TargetFeature> describe(std::string_view generalNames, std::size_t wordSize, int xmmCount,
                                           std::string_view syscallNumberName) {
  return {
      TargetFeature{"org.gnu.gdb.i386.core"}
          .add(generalNames, wordSize)
          .add("eflags cs ss ds es fs gs", 4)
          .addSeries("st", 8, 10)
          .add("fctrl fstat ftag fiseg fioff foseg fooff fop", 4),
      TargetFeature{"org.gnu.gdb.i386.sse"}.addSeries("xmm", xmmCount, 16).add("mxcsr", 4),
      TargetFeature{"org.gnu.gdb.i386.linux"}.add(syscallNumberName, wordSize),
  };
}

}  // namespace unwindcheck::x86_family
