#pragma once

#include <sys/types.h>

#include "arch/debugging.hpp"
#include "formats/core/memory_map.hpp"

namespace unwindcheck {

// A stopped child whose memory is only what it is given, and one page of ours. The one instruction that it
// ever runs is the system call in that page.
class Tracee {
 public:
  explicit Tracee(const Arch& arch);
  Tracee(const Tracee&) = delete;
  Tracee& operator=(const Tracee&) = delete;
  ~Tracee();

  pid_t pid() const { return pid_; }

  // Without a path the pages are anonymous, and can be written.
  void map(const Area& area, const std::string& path);
  void unmap(const Area& area);
  void write(Address address, ByteView bytes) const;
  void setRegisters(const Registers& registers) const;

 private:
  void waitForTrap() const;
  Bytes registerSet() const;
  Registers registers() const;
  void placeSyscallAt(Address address);
  Word call(long number, std::initializer_list<Word> arguments, std::string_view purpose);
  void unmapItsOwnMemory();

  const Debugging& debugging_;
  pid_t pid_;
  Address syscallAddress_ = 0;
};

}  // namespace unwindcheck
