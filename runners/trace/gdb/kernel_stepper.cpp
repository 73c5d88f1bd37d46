#include "trace/gdb/kernel_stepper.hpp"

#include <algorithm>

#include "trace/frame_table.hpp"

namespace unwindcheck {
namespace {

constexpr std::size_t kStatusBytes = 4;
// Kernel stacks end at a page's end, and are no larger than this.
constexpr Address kStackAlignment = 4096;
constexpr Address kLargestStack = 16384;
// No system call or fault that is traced is nearly this long.
constexpr std::uint64_t kMaxInstructions = 200'000;

Path createSpool(Path path) {
  Spool::create(path, {});
  return path;
}

std::uint32_t statusOf(const GdbStub& stub, const KernelFacts& kernel) {
  return static_cast<std::uint32_t>(stub.registerValue(kernel.status, kStatusBytes));
}

}  // namespace

KernelStepper::KernelStepper(GdbStub& stub, KernelGuest& guest, const KernelFacts& kernel)
    : stub_(stub),
      guest_(guest),
      kernel_(kernel),
      arch_(kernel.arch),
      execution_(executionOf(arch_)),
      spool_(createSpool(spoolFile_.path())),
      frames_(spool_),
      shadow_(execution_, guest, frames_, &kernel) {
  arrive();
}

void KernelStepper::step() {
  const Address from = pc();
  stub_.resume("s");
  // A repeated string instruction would take a step for each byte.
  if (pc() == from && instruction().flow == Flow::next) {
    const std::uint32_t before = maskInterrupts(stub_, kernel_);
    stub_.runTo({from + instruction().size});
    restoreInterrupts(stub_, kernel_, before);
  }
  ++spool_.job().counts.instructions;
  arrive();
}

void KernelStepper::finishFunction() {
  const Frame& caller = top().frame;
  // A timer could else have the kernel switch to another task before the visit ends.
  const std::uint32_t before = maskInterrupts(stub_, kernel_);
  stub_.runTo({caller.pc});
  // The callee may pass the same place, further down the stack.
  while (stub_.registers()[arch_.sp] != caller.sp) {
    stub_.resume("s");
    stub_.runTo({caller.pc});
  }
  restoreInterrupts(stub_, kernel_, before);
  shadow_.expectReturn(thread_);
  ++spool_.job().counts.instructions;
  arrive();
}

void KernelStepper::arrive() {
  TraceCounts& counts = spool_.job().counts;
  if (!inKernel()) {
    if (top().isRoot()) return;
    throw Error("lost track of the callchain: {} left the kernel, but the call before {} has not returned",
                guest_.describe(thread_.registers[arch_.pc]), guest_.describe(top().frame.pc));
  }
  if (counts.instructions > kMaxInstructions)
    throw Error("the kernel did not return within {} instructions; it is at {}", kMaxInstructions,
                guest_.describe(pc()));
  shadow_.advance(thread_, stub_.registers(), execution_.decode(guest_.codeAt(pc())), counts.instructions);
  counts.returnsChecked = shadow_.returnsChecked();
}

void KernelStepper::takeSample() {
  const Clock now = counts().instructions;
  samples_.emplace_back(SpooledSample{now, 0, now, 0, frames_.sampled(*thread_.current)},
                        Sample{stub_.registers(), copyStacks()});
}

// Entry code has SP point anywhere for a while; what cannot be read is left out.
std::vector<Region> KernelStepper::copyStacks() const {
  std::vector<std::pair<Address, Address>> stacks;
  const auto add = [&](Address sp) {
    const Address end = (sp | (kStackAlignment - 1)) + 1;
    if (!stacks.empty() && sp - stacks.back().first < kLargestStack) {
      stacks.back().second = std::max(stacks.back().second, end);
    } else if (sp >= kernel_.lowestAddress && end > sp) {
      stacks.emplace_back(sp, end);
    }
  };
  add(stub_.registers()[arch_.sp]);
  for (const Activation* callee = &top(); !callee->isRoot(); callee = callee->caller.get())
    add(callee->frame.sp);

  std::vector<Region> regions;
  for (const auto& [start, end] : stacks) {
    Bytes bytes(end - start);
    bytes.resize(stub_.read(start, bytes));
    if (!bytes.empty()) regions.insert(regions.begin(), {RegionKind::stack, start, std::move(bytes)});
  }
  return regions;
}

std::vector<Entry> KernelStepper::entries() {
  FrameTable table;
  spool_.forEach([&](SpoolRecord kind, WireReader& content) { table.learn(kind, content); });
  std::vector<Entry> entries;
  for (const auto& [header, sample] : samples_)
    table.fillTruth(header, entries.emplace_back(Entry{.step = header.step, .sample = sample}).truth);
  return entries;
}

bool areInterruptsMasked(const GdbStub& stub, const KernelFacts& kernel) {
  return (statusOf(stub, kernel) & kernel.interruptBit) == kernel.masked;
}

std::uint32_t maskInterrupts(GdbStub& stub, const KernelFacts& kernel) {
  const std::uint32_t before = statusOf(stub, kernel) & kernel.interruptBit;
  restoreInterrupts(stub, kernel, kernel.masked);
  return before;
}

void restoreInterrupts(GdbStub& stub, const KernelFacts& kernel, std::uint32_t before) {
  const std::uint32_t status = statusOf(stub, kernel);
  if ((status & kernel.interruptBit) != before)
    stub.setRegister(kernel.status, kStatusBytes, status ^ kernel.interruptBit);
}

}  // namespace unwindcheck
