// Usage: alter-orc BZIMAGE FUNCTION offset|base VMLINUX
// For tests: writes a bootable copy of Debian's x86_64 kernel whose ORC entry at the start of an exported
// FUNCTION is wrong. `offset` moves the frame by a word; `base` names a register that does not exist.
#include <cstring>

#include "recording/elf_image.hpp"
#include "support/child_process.hpp"
#include "system/kernel/orc.hpp"

namespace unwindcheck::kernel {
namespace {

template <typename T>
T fieldAt(ByteView bytes, std::size_t offset) {
  WireReader in(bytes);
  in.raw(offset);
  return in.fixed<T>();
}

// The fields are in Linux's Documentation/x86/boot.rst. The payload ends with its unpacked size.
Bytes unpack(const Path& path) {
  const MappedFile file(path);
  const ByteView image = file.bytes();
  const std::size_t setupBytes = (std::size_t{1} + fieldAt<std::uint8_t>(image, 0x1f1)) * 512;
  WireReader in(image);
  in.raw(setupBytes + fieldAt<std::uint32_t>(image, 0x248));
  const MemoryFile payload(in.raw(fieldAt<std::uint32_t>(image, 0x24c) - sizeof(std::uint32_t)));
  const CommandResult unpacked = runCommand({{"lz4", "--decompress", "--stdout", payload.path()}});
  if (!unpacked.status.succeeded()) throw Error("{} is no bzImage that is packed with LZ4", path.string());
  return {unpacked.output.begin(), unpacked.output.end()};
}

const ElfImage::Section& sectionOf(const ElfImage& kernel, std::string_view name) {
  const ElfImage::Section* section = kernel.findSection(name);
  if (section == nullptr) throw Error("the kernel has no section {}", name);
  return *section;
}

// The image has no symbols but these: the distances to a value, to its name and to its namespace.
Address exportedAddress(const ElfImage& kernel, const std::string& function) {
  for (const char* name : {"__ksymtab", "__ksymtab_gpl"}) {
    const ElfImage::Section& table = sectionOf(kernel, name);
    const auto follow = [&](std::size_t offset) {
      return table.address + offset + fieldAt<std::int32_t>(table.bytes, offset);
    };
    for (std::size_t offset = 0; offset < table.size; offset += 3 * sizeof(std::int32_t)) {
      if (asText(kernel.bytesFrom(follow(offset + sizeof(std::int32_t)))).starts_with(function + '\0'))
        return follow(offset);
    }
  }
  throw Error("the kernel does not export {}", function);
}

void alter(const Path& image, const std::string& function, std::string_view how, const Path& output) {
  if (how != "offset" && how != "base") throw Error("'{}' is neither offset nor base", how);
  Bytes bytes = unpack(image);
  const ElfImage kernel("the kernel", bytes);
  const ElfImage::Section& addresses = sectionOf(kernel, ".orc_unwind_ip");
  const std::size_t number = findOrcEntry(
      addresses.address, addresses.size / sizeof(std::int32_t), exportedAddress(kernel, function),
      [&](std::size_t i) { return fieldAt<std::int32_t>(addresses.bytes, i * sizeof(std::int32_t)); });
  const std::size_t place =
      sectionOf(kernel, ".orc_unwind").bytes.data() - kernel.bytes().data() + number * sizeof(OrcEntry);
  auto entry = fieldAt<OrcEntry>(bytes, place);
  if (how == "offset") {
    entry.spOffset = static_cast<std::int16_t>(entry.spOffset + 8);
  } else {
    entry.spBase = OrcEntry::Base::unknown;
  }
  std::memcpy(&bytes[place], &entry, sizeof entry);
  writeFileAtomically(output, bytes);
}

}  // namespace
}  // namespace unwindcheck::kernel

int main(int argc, char** argv) try {
  if (argc != 5) throw unwindcheck::Error("usage: alter-orc BZIMAGE FUNCTION offset|base VMLINUX");
  unwindcheck::kernel::alter(argv[1], argv[2], argv[3], argv[4]);
} catch (const std::exception& error) {
  fmt::print(stderr, "alter-orc: {}\n", error.what());
  return 2;
}
