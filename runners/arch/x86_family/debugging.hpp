#pragma once

#include "arch/debugging.hpp"

namespace unwindcheck::x86_family {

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
