#include "system/kernel/interrupter.hpp"

namespace unwindcheck::kernel {
namespace {

constexpr Address kPageBytes = 4096;
// The monitor's command "nmi", in hex.
constexpr const char* kNmi = "qRcmd,6e6d69";
// QEMU's flags for single steps: 1 to step, 2 for no interrupts, 4 for no timers.
constexpr const char* kStepIntoInterrupts = "Qqemu.sstep=5";
constexpr const char* kStepPastInterrupts = "Qqemu.sstep=7";

}  // namespace

Interrupter::Interrupter(Session& session)
    : session_(session),
      facts_(session.facts()),
      stub_(session.stub()),
      deferredLog_(session.symbols().addressOf("_printk_deferred")),
      onceFlags_(session.symbols().addressOf("__start_once")),
      onceFlagsEnd_(session.symbols().addressOf("__end_once")) {
  // No handler claims our interrupts, and to log each would take longer than to unwind.
  if (const std::optional<Address> complaint = session.symbols().addressOf(facts_.complaint))
    session.inspect(*complaint, [&] { stub_.write(*complaint, facts_.returnCode); });
}

void Interrupter::begin() {
  if (!facts_.controller) return;
  const std::span<const std::uint32_t> lines = facts_.controller->otherLines;
  enabledLines_.resize(lines.size());
  withPhysicalAddresses([&] {
    stub_.read(facts_.controller->enable,
               {reinterpret_cast<std::uint8_t*>(enabledLines_.data()), lines.size_bytes()});
    for (std::size_t i = 0; i < lines.size(); ++i)
      writeWord(facts_.controller->disable + i * sizeof lines[i], lines[i]);
  });
}

void Interrupter::end() {
  if (!facts_.controller) return;
  withPhysicalAddresses([&] {
    for (std::size_t i = 0; i < enabledLines_.size(); ++i)
      writeWord(facts_.controller->enable + i * sizeof enabledLines_[i], enabledLines_[i]);
  });
}

bool Interrupter::canInterruptNow() const {
  return !facts_.controller || !areInterruptsMasked(stub_, facts_);
}

unsigned Interrupter::interrupt(Address pc) {
  const Arch& arch = facts_.arch;
  const Registers before = stub_.registers();
  const auto setPc = [&](Address value) {
    if (stub_.registers()[arch.pc] != value)
      stub_.setRegister(arch.findRegister(arch.pc)->gdb, arch.wordSize, value);
  };
  // Or the timer's interrupt, which has been pending all along, would follow an NMI.
  const std::optional<std::uint32_t> mask =
      facts_.controller ? std::nullopt : std::optional(maskInterrupts(stub_, facts_));
  setPc(pc);
  raise();
  if (followedFrom_.insert(before[arch.sp] / kPageBytes).second) stepIntoHandler();
  const unsigned messages = runBackTo(pc, before[arch.sp]);
  setPc(before[arch.pc]);
  if (mask) restoreInterrupts(stub_, facts_, *mask);
  if (stub_.registers() != before)
    throw Error("an interrupt at {} came back with other registers", session_.code().describe(pc));
  return messages;
}

void Interrupter::raise() {
  if (!facts_.controller) return stub_.expectOk(kNmi);
  withPhysicalAddresses([&] { writeWord(facts_.controller->raise, facts_.controller->raiseValue); });
}

void Interrupter::stepIntoHandler() {
  const Registers before = stub_.registers();
  stub_.expectOk(kStepIntoInterrupts);
  // QEMU may spend a step on polling its interrupt controller.
  while (stub_.registers() == before) stub_.resume("s");
  stub_.expectOk(kStepPastInterrupts);
  KernelStepper handler(stub_, session_.code(), facts_);
  const auto isAtTracepoint = [&] {
    const KernelFunction* function = session_.code().functionAt(handler.pc());
    return function != nullptr && function->name.starts_with("perf_trace_");
  };
  for (; !isAtTracepoint(); handler.step()) {
    if (!handler.inKernel())
      throw Error("the kernel did not take an interrupt at {}",
                  session_.code().describe(before[facts_.arch.pc]));
  }
  const Activation* outermost = &handler.top();
  while (outermost->depth > 1) outermost = outermost->caller.get();
  waysOut_.insert(outermost->frame.pc);
}

unsigned Interrupter::runBackTo(Address pc, Address sp) {
  std::set<Address> stops{pc};
  if (deferredLog_) stops.insert(*deferredLog_);
  const Registers& now = stub_.registers();
  unsigned messages = 0;
  // The handler may run the same code, on another part of the stack.
  for (stub_.runTo(stops); now[facts_.arch.pc] != pc || now[facts_.arch.sp] != sp; stub_.runTo(stops)) {
    if (now[facts_.arch.pc] == deferredLog_) {
      ++messages;
      if (onceFlags_ && onceFlagsEnd_) stub_.write(*onceFlags_, Bytes(*onceFlagsEnd_ - *onceFlags_));
    }
    stub_.resume("s");
  }
  return messages;
}

void Interrupter::withPhysicalAddresses(const std::function<void()>& work) {
  stub_.expectOk("Qqemu.PhyMemMode:1");
  work();
  stub_.expectOk("Qqemu.PhyMemMode:0");
}

void Interrupter::writeWord(Address address, std::uint32_t value) {
  stub_.write(address, {reinterpret_cast<const std::uint8_t*>(&value), sizeof value});
}

}  // namespace unwindcheck::kernel
