#include "arch/machine.hpp"

#include "arch/x86_family/boot_image.hpp"

namespace unwindcheck::i686 {

extern const Arch kArch;

extern const Machine kMachine{
    .arch = kArch,
    .qemu = "qemu-system-i386",
    .qemuPackage = "qemu-system-x86",
    .board = "pc",
    .cpu = "qemu32",
    .console = "ttyS0",
    .consoleOption = "CONFIG_SERIAL_8250_CONSOLE",
    .canBoot = [](ByteView image) { return x86_family::isBzImage(image, false); },
    .imageName = "arch/x86/boot/bzImage",
    .breakpointLength = 4,
};

}  // namespace unwindcheck::i686
