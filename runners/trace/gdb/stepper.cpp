#include "trace/gdb/stepper.hpp"

#include <charconv>

namespace unwindcheck {
namespace {

constexpr unsigned kSigtrap = 5;

unsigned hexByteAt(std::string_view text, std::size_t offset) {
  unsigned value = 0;
  const char* start = text.data() + offset;
  if (offset + 2 > text.size() || std::from_chars(start, start + 2, value, 16).ptr != start + 2) {
    throw Error("the GDB stub sent the unexpected reply '{:.40}'", text);
  }
  return value;
}

}  // namespace

void Stepper::run() {
  resume("?");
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
  StopSignal signal = 0;
  if (instruction.exclusive == Exclusive::load) atExclusiveLoad_ = registerText_;

  if (instruction.flow == Flow::syscall) {
    const SyscallKind kind = execution_.syscallKind(registers_);
    if (kind == SyscallKind::clone) {
      throw Error(
          "the program starts a thread, which the GDB stub of QEMU's user mode cannot hold still; use "
          "--tracer plugin");
    }
    if (kind == SyscallKind::sigaction) noteHandler();
    const std::optional<Registers>& resumption = thread_.shadow.resumption;
    signal = runTo({resumption ? (*resumption)[arch_.pc] : pc + instruction.size});
  } else if (instruction.exclusive == Exclusive::store && !atExclusiveLoad_.empty()) {
    // Every stop clears the exclusive monitor, so go back to the load and run the pair in one go.
    expectOk("G" + std::exchange(atExclusiveLoad_, {}));
    signal = runTo({pc + instruction.size});
  } else {
    signal = resume("s");
  }
  if (instruction.flow == Flow::syscall || instruction.flow == Flow::call || instruction.flow == Flow::ret) {
    atExclusiveLoad_.clear();
  }

  for (bool pending = signal != kSigtrap || instruction.flow == Flow::trap; pending;
       pending = signal != kSigtrap) {
    // An ignored signal leaves the program where it is.
    std::set<Address> stops = handlers_;
    stops.insert(registers_[arch_.pc]);
    signal = runTo(stops, signal);
  }
}

Stepper::StopSignal Stepper::resume(std::string_view packet) {
  const std::string reply = connection_.request(packet);
  if (reply.starts_with('W') || reply.starts_with('X')) throw GdbConnection::Closed();
  const StopSignal signal = hexByteAt(reply, 1);
  readRegisters();
  return signal;
}

Stepper::StopSignal Stepper::runTo(const std::set<Address>& breakpoints, StopSignal deliver) {
  for (const Address address : breakpoints) expectOk(fmt::format("Z0,{:x},1", address));
  const StopSignal signal = resume(deliver == 0 ? "c" : fmt::format("C{:02x}", deliver));
  for (const Address address : breakpoints) expectOk(fmt::format("z0,{:x},1", address));
  return signal;
}

void Stepper::noteHandler() {
  const auto handler = recorder_.memory().readWord(arch_, registers_[execution_.syscallArguments[1]]);
  // 0 and 1 are SIG_DFL and SIG_IGN.
  if (handler > 1) handlers_.insert(*handler);
}

void Stepper::readRegisters() {
  registerText_ = connection_.request("g");
  for (const RegisterInfo& info : arch_.registers) {
    if (info.gdb == GdbReg::absent) continue;
    const std::size_t start = static_cast<std::size_t>(info.gdb) * arch_.wordSize;
    Word value = 0;
    for (std::size_t i = 0; i < arch_.wordSize; ++i)
      value |= Word{hexByteAt(registerText_, 2 * (start + i))} << (8 * i);
    registers_[info.dwarf] = value;
  }
}

void Stepper::expectOk(const std::string& packet) {
  const std::string reply = connection_.request(packet);
  if (reply != "OK") throw Error("the GDB stub answered '{}' to '{:.20}'", reply, packet);
}

}  // namespace unwindcheck
