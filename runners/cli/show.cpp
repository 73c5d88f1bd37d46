#include <fmt/format.h>

#include "cli/subcommands.hpp"
#include "cli/verbatim.hpp"
#include "recording/reader.hpp"
#include "support/text.hpp"

namespace unwindcheck {
namespace {

struct ShowOptions {
  std::string recording;
  bool summary = false;
  bool stack = false;
  std::optional<std::uint64_t> sample;
};

void printLayout(std::size_t index, const Layout& layout) {
  fmt::print("layout {}:", index);
  for (const Module& module : layout.modules)
    fmt::print(" {}@{:#x}", printable(module.image->name()), module.bias);
  fmt::print("\n");
}

std::string_view labelOf(FrameKind kind) {
  if (kind == FrameKind::call) return "";
  return kind == FrameKind::planted ? " (planted)" : " (interrupted)";
}

void printChain(const Arch& arch, const Layout& layout, const Chain& chain) {
  for (std::size_t number = 1; number <= chain.callers.size(); ++number) {
    const Frame& frame = chain.frame(number);
    std::string saved;
    for (std::size_t i = 0; i < arch.calleeSaved.size(); ++i) {
      if ((frame.known >> i & 1) == 0) continue;
      saved += fmt::format(" {}={:x}", arch.findRegister(arch.calleeSaved[i])->name, frame.saved[i]);
    }
    fmt::print("  #{} {:#x} {}{}  sp={:x}{}\n", number, frame.pc, printable(layout.placeOf(frame).describe()),
               labelOf(frame.kind), frame.sp, saved);
  }
}

void printRegion(const Region& region, bool withBytes) {
  fmt::print("  {} {:#x}-{:#x}\n", region.kind == RegionKind::stack ? "stack" : "code", region.start,
             region.end());
  constexpr std::size_t kBytesPerLine = 32;
  for (std::size_t offset = 0; withBytes && offset < region.bytes.size(); offset += kBytesPerLine) {
    const ByteView line =
        ByteView(region.bytes).subspan(offset, std::min(kBytesPerLine, region.bytes.size() - offset));
    fmt::print("    {:x}: {:02x}\n", region.start + offset, fmt::join(line, " "));
  }
}

void printEntry(const Arch& arch, const Layout& layout, const Entry& entry, bool withBytes) {
  const Registers& registers = entry.sample.registers;
  fmt::print("  #0 {:#x} {} ", registers[arch.pc], printable(layout.placeOf(registers[arch.pc]).describe()));
  for (const RegisterInfo& info : arch.registers) {
    if (info.dwarf != arch.pc) fmt::print(" {}={:x}", info.name, registers[info.dwarf]);
  }
  fmt::print("\n");
  for (const Chain& chain : entry.truth.chains) {
    if (&chain != entry.truth.chains.data())
      fmt::print("  or{}\n", chain.callers.empty() ? " no caller" : "");
    printChain(arch, layout, chain);
  }
  for (const Region& region : entry.sample.regions) printRegion(region, withBytes);
}

void show(const ShowOptions& options) {
  const Recording recording(options.recording);
  if (options.sample && *options.sample >= recording.info().samples) {
    throw Error("there is no sample {}: {} has {}, counted from 0", *options.sample, options.recording,
                recording.info().samples);
  }
  const std::vector<Layout> layouts = recording.loadLayouts();
  fmt::print("{}", describe(recording.info()));
  for (std::size_t i = 0; i < layouts.size(); ++i) printLayout(i, layouts[i]);
  if (options.summary) return;

  EntryReader reader(recording);
  for (std::uint64_t index = 0; const Entry* entry = reader.next(); ++index) {
    if (options.sample && index != *options.sample) continue;
    fmt::print("\nsample {}: thread {}, step {}, layout {}\n", index, entry->thread, entry->step,
               entry->layout);
    printEntry(recording.arch(), layouts[entry->layout], *entry, options.stack);
  }
}

}  // namespace

void addShow(CLI::App& app) {
  const auto options = std::make_shared<ShowOptions>();
  CLI::App* command = app.add_subcommand("show", "Print a recording as text");
  command->footer(
      "Examples:\n  unwindcheck show app.ucr --summary\n  unwindcheck show app.ucr --sample 120 --stack");
  command->add_option("RECORDING", options->recording, "A file that `record` wrote")->required();
  command->add_flag("--summary", options->summary, "Only what was recorded and what was left out");
  command->add_option("--sample", options->sample, "Only the sample with this number")->transform(decimal());
  command->add_flag("--stack", options->stack, "The bytes of each stack too");
  command->callback([options] { show(*options); });
}

}  // namespace unwindcheck
