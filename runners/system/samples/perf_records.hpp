// Reads the kernel's perf records, as perf_event_open(2) describes them. It shares no code with the writer in
// formats/, which is held to it.
#pragma once

#include <linux/perf_event.h>

#include <map>
#include <string>

#include "arch/arch.hpp"
#include "support/bytes.hpp"

namespace unwindcheck {

struct PerfRecord {
  std::uint32_t type = 0;
  // Every number of the record by its name in the manual, such as "misc", "ip" and "regs[7]".
  std::map<std::string, std::uint64_t> numbers;
  // Of a sample: its chain, and the part of its stack copy that is real.
  std::vector<Address> callchain;
  Bytes stack;
  // Of a mapping or a command.
  std::string name;

  // The registers of a sample that `arch` has.
  void copyRegisters(const Arch& arch, Registers& into) const;
};

// Samples, mappings and commands; other records are passed over. Throws unless each is used up exactly.
std::vector<PerfRecord> readPerfRecords(const perf_event_attr& event, ByteView bytes);

}  // namespace unwindcheck
