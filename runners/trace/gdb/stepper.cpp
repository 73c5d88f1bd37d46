#include "trace/gdb/stepper.hpp"

namespace unwindcheck {
namespace {

constexpr unsigned kSigtrap = 5;

}  // namespace

void Stepper::run() {
  stub_.resume("?");
  while (true) {
    std::array<std::uint8_t, kMaxInstructionBytes> code{};
    const std::size_t size = recorder_.memory().read(registers_[arch_.pc], code);
    const Instruction instruction = execution_.decode(std::span(code).first(size));
    // After a wild call there is nothing to run; the signal that follows tells the shadow stack where it
    // went.
    if (size > 0 && !recorder_.step(thread_, registers_, instruction)) return;
    advance(instruction);
  }
}

// QEMU's single step also runs the instruction after a system call, and the first one of a signal handler.
// Breakpoints stop before them.
void Stepper::advance(const Instruction& instruction) {
  const Address pc = registers_[arch_.pc];
  GdbStub::StopSignal signal = 0;
  if (instruction.exclusive == Exclusive::load) atExclusiveLoad_ = stub_.registerText();

  if (instruction.flow == Flow::syscall) {
    const SyscallKind kind = execution_.syscallKind(registers_);
    if (kind == SyscallKind::clone) {
      throw Error(
          "the program starts a thread, which the GDB stub of QEMU's user mode cannot hold still; use "
          "--tracer plugin");
    }
    if (kind == SyscallKind::sigaction) noteHandler();
    const std::optional<Registers>& resumption = thread_.shadow.resumption;
    signal = stub_.runTo({resumption ? (*resumption)[arch_.pc] : pc + instruction.size});
  } else if (instruction.exclusive == Exclusive::store && !atExclusiveLoad_.empty()) {
    // Every stop clears the exclusive monitor, so go back to the load and run the pair in one go.
    stub_.expectOk("G" + std::exchange(atExclusiveLoad_, {}));
    signal = stub_.runTo({pc + instruction.size});
  } else {
    signal = stub_.resume("s");
  }
  if (instruction.flow == Flow::syscall || instruction.flow == Flow::call || instruction.flow == Flow::ret) {
    atExclusiveLoad_.clear();
  }

  for (bool pending = signal != kSigtrap || instruction.flow == Flow::trap; pending;
       pending = signal != kSigtrap) {
    // An ignored signal leaves the program where it is.
    std::set<Address> stops = handlers_;
    stops.insert(registers_[arch_.pc]);
    signal = stub_.runTo(stops, signal);
  }
}

void Stepper::noteHandler() {
  const auto handler = recorder_.memory().readWord(arch_, registers_[execution_.syscallArguments[1]]);
  // 0 and 1 are SIG_DFL and SIG_IGN.
  if (handler > 1) handlers_.insert(*handler);
}

}  // namespace unwindcheck
