#pragma once

#include <set>

#include "trace/gdb/stub.hpp"
#include "trace/recorder.hpp"

namespace unwindcheck {

// The GDB tracer: steps a single-threaded program through QEMU's stub and feeds the recorder.
class Stepper {
 public:
  Stepper(GdbConnection& connection, Recorder& recorder)
      : recorder_(recorder),
        execution_(recorder.execution()),
        arch_(execution_.arch),
        stub_(connection, arch_) {}

  // Returns when the recorder has had enough. Throws GdbConnection::Closed when the program has ended.
  void run();

 private:
  void advance(const Instruction& instruction);
  void noteHandler();

  Recorder& recorder_;
  const Execution& execution_;
  const Arch& arch_;
  Recorder::Thread thread_;
  GdbStub stub_;
  const Registers& registers_ = stub_.registers();
  // The `g` reply at the latest load-exclusive that no store has followed yet.
  std::string atExclusiveLoad_;
  std::set<Address> handlers_;
};

}  // namespace unwindcheck
