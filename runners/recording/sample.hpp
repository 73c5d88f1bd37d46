// What an unwinder is shown of a program at one instruction boundary, and the frames that it answers with.
#pragma once

#include <vector>

#include "arch/arch.hpp"
#include "support/bytes.hpp"

namespace unwindcheck {

// Limits that both writers and readers enforce.
constexpr std::size_t kMaxRegions = 65536;
constexpr std::size_t kMaxSampleBytes = std::size_t{256} << 20;
constexpr std::size_t kMaxDepth = 1'000'000;

enum class RegionKind : std::uint8_t {
  stack,
  // Code that belongs to no ELF image: a JIT's output, or the emulator's signal trampoline.
  code,
};

struct Region {
  RegionKind kind = RegionKind::stack;
  Address start = 0;
  Bytes bytes;

  Address end() const { return start + bytes.size(); }
  // Moves both ends. Bytes that stay inside keep their addresses; new ones are zero.
  void reframe(Address newStart, std::size_t newSize);
  bool operator==(const Region&) const = default;
};

struct Sample {
  Registers registers;
  // Stacks come outermost first.
  std::vector<Region> regions;

  // The `size` bytes at `address`, or nothing unless one region holds them all.
  ByteView memory(Address address, std::size_t size) const {
    for (const Region& region : regions) {
      const Address offset = address - region.start;
      if (offset < region.bytes.size() && size <= region.bytes.size() - offset) {
        return {region.bytes.data() + offset, size};
      }
    }
    return {};
  }
  bool operator==(const Sample&) const = default;
};

// Bit i stands for Frame::saved[i], and kSpBit for Frame::sp.
using RegisterSet = std::uint16_t;
constexpr RegisterSet kSpBit = 1U << 15;

enum class FrameKind : std::uint8_t {
  // The PC follows a call instruction.
  call,
  // The PC is a return address that no call made: a signal trampoline, or the exit of a coroutine.
  planted,
  // The PC is that of the next instruction to run.
  interrupted,
};

struct Frame {
  Address pc = 0;
  Address sp = 0;
  // In an answer, what the unwinder recovered. In a golden chain, what is judged.
  RegisterSet known = 0;
  // Only golden chains tell kinds apart.
  FrameKind kind = FrameKind::call;
  // In the order of Arch::calleeSaved.
  std::array<Word, kMaxCalleeSaved> saved{};

  bool operator==(const Frame&) const = default;
};

// The frame whose PC, SP and callee-saved registers are those in `registers`.
Frame frameOf(const Arch& arch, const Registers& registers);

// The callee-saved registers whose values differ between two frames.
RegisterSet differingSaved(const Frame& one, const Frame& other);

}  // namespace unwindcheck
