#include "arch/machine.hpp"

#include <elf.h>

#include <cstring>

#include "arch/x86_family/boot_image.hpp"

namespace unwindcheck::x86_64 {

extern const Arch kArch;

namespace {

// QEMU starts an uncompressed vmlinux too, if it was built with CONFIG_PVH.
bool isVmlinux(ByteView image) {
  Elf64_Ehdr header{};
  if (image.size() < sizeof header || !asText(image).starts_with(ELFMAG)) return false;
  std::memcpy(&header, image.data(), sizeof header);
  return header.e_machine == EM_X86_64 && asText(image).find("Linux version ") != std::string_view::npos;
}

bool canBoot(ByteView image) { return x86_family::isBzImage(image, true) || isVmlinux(image); }

}  // namespace

extern const Machine kMachine{
    .arch = kArch,
    .qemu = "qemu-system-x86_64",
    .qemuPackage = "qemu-system-x86",
    .board = "pc",
    .cpu = "qemu64",
    .console = "ttyS0",
    .consoleOption = "CONFIG_SERIAL_8250_CONSOLE",
    .canBoot = canBoot,
    .imageName = "arch/x86/boot/bzImage",
    .breakpointLength = 8,
};

}  // namespace unwindcheck::x86_64
