// What the tracer of Linux itself needs to know of an architecture: exceptions, and how to cause one.
#pragma once

#include "arch/execution.hpp"

namespace unwindcheck {

// An interrupt controller's registers, by physical address.
struct InterruptController {
  // Writing `raiseValue` here interrupts this processor.
  Address raise;
  std::uint32_t raiseValue;
  // Bit arrays in which a written 1 enables or disables a line, and the lines of devices and timers.
  Address enable;
  Address disable;
  std::span<const std::uint32_t> otherLines;
};

struct KernelFacts {
  const Arch& arch;
  // User space lies below.
  Address lowestAddress;
  bool (*returnsFromException)(const Instruction&);
  // Whether `now` is the start of the handler of a fault of the instruction at `pc`.
  bool (*isFaultOf)(Address pc, const Registers& now, const GuestMemory&);
  // How far behind a kprobe's address lies the PC that its handlers see.
  unsigned kprobeSkid;
  // Else the distribution's kernel follows frame records.
  bool usesOrc;
  // Page table isolation, and samples with PEBS's eventing IP, are swept too.
  bool sweepsIsolation = false;
  bool sweepsEventingIp = false;

  // The status register, of 4 bytes. Interrupts are held off while `interruptBit` has the value `masked`.
  GdbReg status;
  std::uint32_t interruptBit;
  std::uint32_t masked;

  // The way to interrupt an instruction where QEMU has no NMI; it is subject to the mask.
  std::optional<InterruptController> controller;
  // A tracepoint that the interrupt passes.
  std::string_view interruptTracepoint;
  // The function that would log each interrupt as unexpected, if any, and code that just returns.
  std::string_view complaint;
  ByteView returnCode;
};

const KernelFacts& kernelFactsOf(const Arch& arch);

}  // namespace unwindcheck
