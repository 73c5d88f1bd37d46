#pragma once

#include <set>

#include "trace/gdb/connection.hpp"
#include "trace/recorder.hpp"

namespace unwindcheck {

// The GDB tracer: steps a single-threaded program through QEMU's stub and feeds the recorder.
class Stepper {
 public:
  Stepper(GdbConnection& connection, Recorder& recorder)
      : connection_(connection),
        recorder_(recorder),
        execution_(recorder.execution()),
        arch_(execution_.arch) {}

  // Returns when the recorder has had enough. Throws GdbConnection::Closed when the program has ended.
  void run();

 private:
  // The signal with which the program stopped, in GDB's numbering.
  using StopSignal = unsigned;

  void advance(const Instruction& instruction);
  StopSignal resume(std::string_view packet);
  StopSignal runTo(const std::set<Address>& breakpoints, StopSignal deliver = 0);
  void noteHandler();
  void readRegisters();
  void expectOk(const std::string& packet);

  GdbConnection& connection_;
  Recorder& recorder_;
  const Execution& execution_;
  const Arch& arch_;
  Recorder::Thread thread_;
  std::string registerText_;
  Registers registers_;
  // The `g` reply at the latest load-exclusive that no store has followed yet.
  std::string atExclusiveLoad_;
  std::set<Address> handlers_;
};

}  // namespace unwindcheck
