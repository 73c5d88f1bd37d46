#include "backends/perf/probe.hpp"

#include <elf.h>

#include "backends/perf/script_output.hpp"
#include "backends/sdk/adapter.hpp"

namespace unwindcheck {
namespace {

constexpr std::uint32_t kLoadAddress = 0x400000;
constexpr std::uint32_t kPcOffset = 16;

template <typename Header, typename Segment>
Bytes emptyProgram(const Arch& arch, std::uint8_t elfClass) {
  constexpr std::uint32_t kSize = sizeof(Header) + sizeof(Segment);
  Segment segment{};
  segment.p_type = PT_LOAD;
  segment.p_flags = PF_R | PF_X;
  segment.p_vaddr = kLoadAddress;
  segment.p_align = 4096;
  segment.p_filesz = segment.p_memsz = kSize;
  WireWriter out;
  out.fixed(Header{.e_ident = {ELFMAG0, ELFMAG1, ELFMAG2, ELFMAG3, elfClass, ELFDATA2LSB, EV_CURRENT},
                   .e_type = ET_EXEC,
                   .e_machine = arch.elfMachine,
                   .e_version = EV_CURRENT,
                   .e_phoff = sizeof(Header),
                   .e_ehsize = sizeof(Header),
                   .e_phentsize = sizeof(Segment),
                   .e_phnum = 1});
  out.fixed(segment);
  return {out.bytes().begin(), out.bytes().end()};
}

}  // namespace

AddressStyle probe(PerfProgram& perf, const Arch& arch) {
  Bytes program = arch.wordSize == sizeof(Word) ? emptyProgram<Elf64_Ehdr, Elf64_Phdr>(arch, ELFCLASS64)
                                                : emptyProgram<Elf32_Ehdr, Elf32_Phdr>(arch, ELFCLASS32);
  const Layout layout{{{std::make_shared<ElfImage>("probe", std::move(program))}}};
  // In every register, so that even a perf which takes the wrong one for the PC shows its style.
  constexpr Address kPc = kLoadAddress + kPcOffset;
  Sample sample{.regions = {{RegionKind::stack, kPc, Bytes(sizeof(Word))}}};
  for (const RegisterInfo& info : arch.registers) sample.registers[info.dwarf] = kPc;

  const CommandResult result =
      perf.script({&arch, &arch, "probe", {perfMask(arch, arch, RegisterChoice::all)}}, 1,
                  [&](PerfDataWriter& writer) { writer.add(layout, sample, {}); });
  // From unwind__prepare_access in util/unwind-libunwind.c.
  if (const std::size_t start = result.errors.find("unwind: target platform="); start != std::string::npos)
    throw Unsupported("perf says: {}", result.errors.substr(start, result.errors.find('\n', start) - start));
  if (!result.status.succeeded())
    throw Error("perf cannot read a file with one sample: {}", describeFailure(result));
  const PrintedChain chain = parseScriptOutput(result.output, 1).front();
  return !chain.empty() && chain.front().address == kPcOffset ? AddressStyle::fileOffset
                                                              : AddressStyle::absolute;
}

}  // namespace unwindcheck
