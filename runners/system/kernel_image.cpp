#include "system/kernel_image.hpp"

#include <fmt/format.h>

#include <set>

#include "arch/machine.hpp"
#include "support/error.hpp"
#include "support/install_layout.hpp"

namespace unwindcheck {
namespace {

namespace fs = std::filesystem;

// Where a build of Linux has them, in the order of loading. Which of them exist depends on the version.
constexpr std::array kChannelDrivers{
    "drivers/virtio/virtio_ring.ko",
    "drivers/virtio/virtio.ko",
    "drivers/virtio/virtio_pci_modern_dev.ko",
    "drivers/virtio/virtio_pci_legacy_dev.ko",
    "drivers/virtio/virtio_pci.ko",
    "drivers/char/virtio_console.ko",
};

Path distributionFolder(const Arch& arch) { return shareDirectory() / "kernels" / arch.name; }

// `root` is a build tree, or has the drivers directly in it.
std::vector<Path> modulesIn(const Path& root) {
  std::vector<Path> modules;
  for (const Path driver : kChannelDrivers) {
    for (const Path& place : {root / driver, root / driver.filename()}) {
      if (std::error_code unreadable; is_regular_file(place, unreadable)) modules.push_back(place);
    }
  }
  return modules;
}

std::vector<Path> modulesAround(const Path& image, const Arch& arch) {
  const Path folder = image.parent_path();
  // A package has boot/vmlinuz-RELEASE.
  const std::string name = image.filename();
  const Path installed = folder / "../lib/modules" / name.substr(name.find('-') + 1) / "kernel";
  for (const Path& root : {folder, folder / "../../..", installed}) {
    if (std::vector<Path> modules = modulesIn(root); !modules.empty()) return modules;
  }
  return modulesIn(distributionFolder(arch));
}

}  // namespace

KernelImage distributionKernel(const Arch& arch) {
  const Path folder = distributionFolder(arch);
  if (!fs::exists(folder / "vmlinuz")) {
    throw Error("Debian's kernel for {} is not fetched; run 'ci/build system-tier'", arch.name);
  }
  return {&arch, folder / "vmlinuz", modulesIn(folder)};
}

KernelImage openKernel(const Path& file) {
  const MappedFile image(file);
  std::set<std::string_view> names;
  for (const Arch* arch : allArchs()) {
    const Machine& machine = machineOf(*arch);
    if (machine.canBoot(image.bytes())) return {arch, absolute(file), modulesAround(canonical(file), *arch)};
    names.insert(machine.imageName);
  }
  throw Error("{} is no kernel that QEMU can boot; give a build's {}", file.string(),
              fmt::join(names, " or "));
}

}  // namespace unwindcheck
