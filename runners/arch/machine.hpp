// The computer that qemu-system emulates for an architecture, and what Linux is like on it.
#pragma once

#include <vector>

#include "arch/arch.hpp"

namespace unwindcheck {

struct Machine {
  const Arch& arch;
  // The program, and Debian's package of it.
  std::string_view qemu;
  std::string_view qemuPackage;
  // QEMU's -machine and -cpu.
  std::string_view board;
  std::string_view cpu;
  // Linux's name for the first serial port, and the option that builds its driver in.
  std::string_view console;
  std::string_view consoleOption;
  // Whether these bytes are a kernel that QEMU can start on this machine.
  bool (*canBoot)(std::span<const std::uint8_t> image);
  // What a build of Linux calls such a file.
  std::string_view imageName;
  // What perf_event_attr::bp_len must be for a breakpoint on an instruction, whatever the task's
  // architecture.
  unsigned breakpointLength;
};

const Machine& machineOf(const Arch& arch);

}  // namespace unwindcheck
