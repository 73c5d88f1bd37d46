#include "system/kernel/session.hpp"

#include <thread>

namespace unwindcheck::kernel {
namespace {

// From the starting line through libc into the kernel.
constexpr unsigned kMaxUserSteps = 1000;
constexpr unsigned kMaxInspections = 1000;

GuestOptions withProbe(GuestOptions options) {
  options.program = guestProgram(*options.kernel.arch, kProbeProgram);
  options.gdbStub = true;
  // The log has room for a warning at every instruction of a sweep, and stacks are alike from run to run.
  options.kernelArguments.insert(options.kernelArguments.end(),
                                 {"log_buf_len=4M", "randomize_kstack_offset=off"});
  options.timeLimit = std::chrono::minutes(20);
  return options;
}

}  // namespace

Session::Session(const GuestOptions& options)
    : facts_(kernelFactsOf(*options.kernel.arch)),
      machine_(withProbe(options)),
      connection_(machine_.takeGdbSocket(), machine_.deadline()),
      stub_(connection_, facts_.arch),
      symbols_(asText(machine_.receiveMessage())) {
  // QEMU takes single registers only from a debugger that has asked for their description.
  whileStopped([&] { connection_.request("qXfer:features:read:target.xml:0,1"); });
}

std::string Session::attach(const Setup& setup) {
  if (code_) machine_.sendMessage({});
  code_.reset();
  machine_.sendMessage(encode(setup));
  readiness_ = decode<Readiness>(machine_.receiveMessage());
  if (readiness_.refusal.empty()) code_.emplace(stub_, symbols_, readiness_.compiled);
  return readiness_.refusal;
}

Harvest Session::run(Round round, const std::function<void(KernelStepper&)>& follow) {
  whileStopped([&] {
    machine_.sendMessage(encode(round));
    stub_.runTo({readiness_.startingLine});
    for (unsigned steps = 0; stub_.registers()[facts_.arch.pc] < facts_.lowestAddress; ++steps) {
      if (steps == kMaxUserSteps) throw machine_.failure("the probe program did not enter the kernel");
      stub_.resume("s");
    }
    KernelStepper stepper(stub_, code(), facts_);
    follow(stepper);
  });
  return decode<Harvest>(machine_.receiveMessage());
}

// With page table isolation, the kernel is mapped only once the probe program waits again.
void Session::inspect(Address witness, const std::function<void()>& look) {
  for (unsigned attempt = 0; attempt < kMaxInspections; ++attempt) {
    bool isMapped = false;
    whileStopped([&] {
      isMapped = stub_.readWord(facts_.arch, witness).has_value();
      if (isMapped) look();
    });
    if (isMapped) return;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  throw machine_.failure(fmt::format("its memory at {:#x} cannot be read", witness));
}

void Session::whileStopped(const std::function<void()>& work) try {
  connection_.interrupt();
  work();
  connection_.letRun();
} catch (const GdbConnection::Closed&) {
  throw machine_.failure("QEMU ended while it was being stepped");
} catch (const GdbConnection::TimedOut&) {
  throw machine_.failure("it did not reach a breakpoint within its time limit");
}

}  // namespace unwindcheck::kernel
