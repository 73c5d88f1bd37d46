#pragma once

#include "arch/execution.hpp"
#include "recording/elf_image.hpp"
#include "support/child_process.hpp"

namespace unwindcheck {

struct Launch {
  // The program and its arguments.
  std::vector<std::string> command;
  // Each of these is found by itself when empty.
  std::string qemu;
  std::string cpu;
  Path sysroot;
  // An empty environment, a fixed random seed and a fixed program path, so that SP starts the same
  // everywhere.
  bool reproducible = false;
};

// A QEMU for user mode and a program that it can run. Making one throws if anything is missing.
class Emulator {
 public:
  explicit Emulator(Launch launch);

  const Execution& execution() const { return executionOf(program_->arch()); }
  const ElfImage& program() const { return *program_; }
  // Such as "qemu-x86_64 7.2.0".
  const std::string& version() const { return version_; }
  const std::string& cpu() const { return launch_.cpu; }
  // The host address of guest address 0.
  Address guestBase() const;

  // Runs QEMU with `options` and no program, and returns what it says to them.
  std::string complaintAbout(std::vector<std::string> options) const;
  // The command that runs the program with further `options` for QEMU.
  Command command(const std::vector<std::string>& options) const;

 private:
  void findQemu();
  void findSysroot();

  Launch launch_;
  Path programPath_;
  std::unique_ptr<const ElfImage> program_;
  std::string version_;
};

}  // namespace unwindcheck
