#include "system/qemu_launch.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/socket.h>
#include <sys/un.h>

#include <sstream>

#include "arch/machine.hpp"
#include "support/child_process.hpp"
#include "system/init_protocol.hpp"
#include "system/initramfs.hpp"

namespace unwindcheck {
namespace {

constexpr std::string_view kInitramfsFile = "initramfs";

constexpr std::array kKernelArguments{
    "nokaslr", "norandmaps", "loglevel=5",
    // With QEMU's -no-reboot, a panic ends it at once.
    "panic=-1", "oops=panic",
    // A guest that is stepped, or shares a busy processor, would take the delays for faults.
    "no_timer_check", "nowatchdog", "rcupdate.rcu_cpu_stall_suppress=1",
    // These take a good part of the boot, and nothing here needs them.
    "cryptomgr.notests", "i8042.nokbd", "i8042.noaux"};

void writeInitramfs(const GuestOptions& options, const Path& path) {
  Initramfs root;
  const auto add = [&](std::string_view name, const Path& file) {
    root.addFile(name, MappedFile(file).bytes());
  };
  add("init", guestProgram(*options.kernel.arch, "init"));
  for (std::size_t i = 0; i < options.kernel.modules.size(); ++i)
    add(fmt::format("{}/{}", kModuleFolder, i), options.kernel.modules[i]);
  for (const GuestFile& file : options.files) add(file.name, file.source);

  root.addFolder("tmp");
  const std::string program = "bin" / options.program.filename();
  add(program, options.program);
  std::string command = '/' + program + '\0';
  for (const std::string& argument : options.arguments) command += argument + '\0';
  root.addFile(kCommandFile, asBytes(command));
  writeAll(openFile(path, O_WRONLY | O_CREAT).get(), root.finish());
}

std::string qemuOf(const Machine& machine) {
  const std::optional<Path> qemu = findProgram(std::string(machine.qemu));
  if (!qemu) throw Error("{} is missing; install the package {}", machine.qemu, machine.qemuPackage);
  return *qemu;
}

}  // namespace

std::vector<std::string> prepareLaunch(const GuestOptions& options, const Path& folder) {
  const Machine& machine = machineOf(*options.kernel.arch);
  std::vector<std::string> words{qemuOf(machine), "-nodefaults", "-no-user-config", "-no-reboot"};
  writeInitramfs(options, folder / kInitramfsFile);
  const auto add = [&](std::string_view option, std::string_view value) {
    words.emplace_back(option);
    words.emplace_back(value);
  };
  const auto addSocket = [&](std::string_view name) {
    add("-chardev", fmt::format("socket,id={0},path={0}", name));
  };
  add("-accel", "tcg");
  add("-machine", machine.board);
  add("-cpu", options.cpu.empty() ? machine.cpu : options.cpu);
  add("-m", "512");
  add("-nic", "none");
  add("-display", "none");
  add("-kernel", absolute(options.kernel.file).native());
  add("-initrd", kInitramfsFile);
  add("-append", fmt::format("console={} {} {}", machine.console, fmt::join(kKernelArguments, " "),
                             fmt::join(options.kernelArguments, " ")));
  add("-serial", fmt::format("file:{}", kConsoleFile));
  addSocket(kChannelSocket);
  add("-device", "virtio-serial-pci,max_ports=2");
  add("-device", fmt::format("virtserialport,chardev={}", kChannelSocket));
  if (options.gdbStub) {
    addSocket(kGdbSocket);
    add("-gdb", fmt::format("chardev:{}", kGdbSocket));
  }
  if (options.monitor) {
    addSocket(kMonitorSocket);
    add("-mon", fmt::format("chardev={},mode=control", kMonitorSocket));
  }
  words.insert(words.end(), options.qemuArguments.begin(), options.qemuArguments.end());
  return words;
}

FileDescriptor listenIn(const Path& folder, std::string_view name) {
  // An address holds only 107 bytes, so the folder is named by a descriptor.
  const FileDescriptor place = openFile(folder, O_PATH | O_DIRECTORY);
  sockaddr_un address{.sun_family = AF_UNIX};
  fmt::format_to_n(address.sun_path, sizeof address.sun_path - 1, "/proc/self/fd/{}/{}", place.get(), name);
  FileDescriptor listener(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0));
  if (!listener || bind(listener.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0 ||
      listen(listener.get(), 1) != 0) {
    throw systemError("cannot make a socket in {}; set TMPDIR", folder.string());
  }
  return listener;
}

std::string qemuVersion(const Arch& arch) {
  const Machine& machine = machineOf(arch);
  // "QEMU emulator version 7.2.19 (Debian ...)"
  std::istringstream words(runCommand({{qemuOf(machine), "--version"}}).output);
  std::string word;
  while (words >> word && word != "version") {
  }
  words >> word;
  return fmt::format("{} {}", machine.qemu, word);
}

}  // namespace unwindcheck
