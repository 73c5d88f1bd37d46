#include "arch/machine.hpp"

#include "support/bytes.hpp"

namespace unwindcheck::aarch64 {

extern const Arch kArch;

namespace {

// Linux's Documentation/arm64/booting.rst has the header.
bool canBoot(ByteView image) {
  constexpr std::size_t kMagic = 56;
  return image.size() > kMagic && asText(image.subspan(kMagic)).starts_with("ARM\x64");
}

}  // namespace

extern const Machine kMachine{
    .arch = kArch,
    .qemu = "qemu-system-aarch64",
    .qemuPackage = "qemu-system-arm",
    .board = "virt",
    .cpu = "cortex-a72",
    .console = "ttyAMA0",
    .consoleOption = "CONFIG_SERIAL_AMBA_PL011_CONSOLE",
    .canBoot = canBoot,
    .imageName = "arch/arm64/boot/Image",
    .breakpointLength = 4,
};

}  // namespace unwindcheck::aarch64
