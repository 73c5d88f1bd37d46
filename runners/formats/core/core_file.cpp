// The layouts are those of Linux's fs/binfmt_elf.c and <sys/procfs.h>.
#include "formats/core/core_file.hpp"

#include <elf.h>

#include <algorithm>
#include <csignal>

#include "arch/debugging.hpp"
#include "formats/core/image_headers.hpp"
#include "formats/core/memory_map.hpp"
#include "formats/core/struct_writer.hpp"

namespace unwindcheck {
namespace {

// The process, its parent, its group and its session. A recording has no ids of its own.
constexpr std::array<std::uint32_t, 4> kProcessIds{1000, 1, 1000, 1000};

class CoreWriter {
 public:
  CoreWriter(const Target& target, const AddressSpace& space, std::span<const std::string> paths,
             const Sample& sample)
      : target_(target), space_(space), paths_(paths), sample_(sample) {}

  template <typename FileHeader, typename ProgramHeader>
  Bytes write() const {
    const std::vector<Area> areas = memoryMap(space_, sample_);
    if (areas.size() + 1 >= PN_XNUM) throw Error("a sample has too many regions for a core file");
    StructWriter out(arch_);
    out.fixed(fileHeader<FileHeader, ProgramHeader>(areas.size() + 1));
    std::size_t nextHeader = out.size();
    out.zeros((areas.size() + 1) * sizeof(ProgramHeader));

    const auto addSegment = [&](ProgramHeader header, ByteView content) {
      header.p_offset = static_cast<decltype(header.p_offset)>(out.size());
      header.p_filesz = static_cast<decltype(header.p_filesz)>(content.size());
      out.overwrite(nextHeader, header);
      nextHeader += sizeof header;
      out.raw(content);
      out.align(kProcessPageSize);
    };
    addSegment({.p_type = PT_NOTE, .p_align = 4}, notes(areas).bytes());
    for (const Area& area : areas) {
      ProgramHeader header{.p_type = PT_LOAD, .p_align = kProcessPageSize};
      header.p_flags = PF_R | (area.executable ? PF_X : 0) | (area.module ? 0 : PF_W);
      header.p_vaddr = static_cast<decltype(header.p_vaddr)>(area.start);
      header.p_memsz = static_cast<decltype(header.p_memsz)>(area.size());
      addSegment(header, contentOf(dumpedPartOf(area), space_, sample_));
    }
    return {out.bytes().begin(), out.bytes().end()};
  }

 private:
  template <typename FileHeader, typename ProgramHeader>
  FileHeader fileHeader(std::size_t segments) const {
    const auto elfClass = static_cast<unsigned char>(arch_.wordSize == 8 ? ELFCLASS64 : ELFCLASS32);
    return {.e_ident = {ELFMAG0, ELFMAG1, ELFMAG2, ELFMAG3, elfClass, ELFDATA2LSB, EV_CURRENT},
            .e_type = ET_CORE,
            .e_machine = arch_.elfMachine,
            .e_version = EV_CURRENT,
            .e_phoff = sizeof(FileHeader),
            .e_ehsize = sizeof(FileHeader),
            .e_phentsize = sizeof(ProgramHeader),
            .e_phnum = static_cast<std::uint16_t>(segments)};
  }

  bool isFile(const Area& area) const { return area.module && !isVdso(space_.modules()[*area.module]); }

  Area dumpedPartOf(Area area) const {
    if (isFile(area)) area.end = area.start + (area.offset == 0 ? kProcessPageSize : 0);
    return area;
  }

  StructWriter notes(std::span<const Area> areas) const {
    StructWriter out(arch_);
    const auto add = [&](std::string_view owner, std::uint32_t type, ByteView content) {
      out.fixed(std::array{static_cast<std::uint32_t>(owner.size() + 1),
                           static_cast<std::uint32_t>(content.size()), type});
      out.cString(owner);
      out.align(4);
      out.raw(content);
      out.align(4);
    };
    add("CORE", NT_PRSTATUS, threadStatus().bytes());
    add("CORE", NT_PRPSINFO, processInfo().bytes());
    add("CORE", NT_AUXV, auxiliaryVector().bytes());
    add("CORE", NT_FILE, mappedFiles(areas).bytes());
    for (const RegisterNote& note : debugging_.registerNotes(sample_.registers, target_.signatureMask))
      add("LINUX", note.type, note.content);
    return out;
  }

  StructWriter threadStatus() const {
    StructWriter out(arch_);
    out.fixed(std::array<std::uint32_t, 4>{SIGTRAP, 0, 0, SIGTRAP});  // pr_info, pr_cursig
    out.words({0, 0});                                                // pr_sigpend, pr_sighold
    out.fixed(kProcessIds);
    out.words({0, 0, 0, 0, 0, 0, 0, 0});  // four times
    Bytes registerSet(debugging_.registerSetBytes());
    debugging_.store(sample_.registers, registerSet);
    out.raw(registerSet);
    out.words({0});  // pr_fpvalid
    return out;
  }

  StructWriter processInfo() const {
    const std::string path = paths_.empty() ? "" : paths_[program_];
    StructWriter out(arch_);
    out.words({Word{'R'} << 8, 0});  // pr_state to pr_nice, pr_flag
    out.zeros(2 * debugging_.userIdBytes);
    out.fixed(kProcessIds);
    out.field(Path(path).filename().string(), 16);
    out.field(path, 80);
    return out;
  }

  StructWriter auxiliaryVector() const {
    StructWriter out(arch_);
    for (std::size_t i = 0; i < space_.modules().size(); ++i) {
      if (isVdso(space_.modules()[i])) out.words({AT_SYSINFO_EHDR, headersOf(arch_, space_, i).fileHeader});
    }
    out.words({AT_HWCAP, debugging_.hardwareCapabilities, AT_PAGESZ, kProcessPageSize});
    if (!space_.modules().empty()) {
      const ImageHeaders headers = headersOf(arch_, space_, program_);
      out.words({AT_PHDR, headers.programHeaders, AT_PHENT, headers.programHeaderSize});
      out.words({AT_PHNUM, headers.programHeaderCount, AT_ENTRY, headers.entry});
    }
    out.words({AT_NULL, 0});
    return out;
  }

  StructWriter mappedFiles(std::span<const Area> areas) const {
    std::vector<Area> files;
    std::ranges::copy_if(areas, std::back_inserter(files), [this](const Area& area) { return isFile(area); });
    StructWriter out(arch_);
    out.words({files.size(), kProcessPageSize});
    for (const Area& area : files) out.words({area.start, area.end, area.offset / kProcessPageSize});
    for (const Area& area : files) out.cString(paths_[area.module.value_or(0)]);
    return out;
  }

  const Target& target_;
  const AddressSpace& space_;
  std::span<const std::string> paths_;
  const Sample& sample_;
  const Arch& arch_ = *target_.arch;
  const Debugging& debugging_ = debuggingOf(arch_);
  // Failing that, the first module: the dynamic linker can be run as a program.
  std::size_t program_ = programOf(arch_, space_).value_or(0);
};

}  // namespace

Bytes coreFileOf(const Target& target, const AddressSpace& space, std::span<const std::string> paths,
                 const Sample& sample) {
  const CoreWriter writer(target, space, paths, sample);
  return target.arch->wordSize == 8 ? writer.write<Elf64_Ehdr, Elf64_Phdr>()
                                    : writer.write<Elf32_Ehdr, Elf32_Phdr>();
}

}  // namespace unwindcheck
