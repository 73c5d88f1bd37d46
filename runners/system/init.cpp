// The first process of every guest: it opens the channel, greets the host with the kernel's release, and runs
// the program.
#include <fcntl.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/utsname.h>
#include <sys/wait.h>

#include <cstring>
#include <sstream>
#include <thread>

#include "system/channel.hpp"
#include "system/init_protocol.hpp"

namespace unwindcheck {
namespace {

namespace fs = std::filesystem;

Error lacking(std::string_view option) { return Error("the kernel lacks {}; build it with that", option); }

void mountFileSystems() {
  const auto need = [](const char* type, const char* place, std::string_view option) {
    mkdir(place, 0755);
    if (mount(type, place, type, 0, nullptr) != 0) throw lacking(option);
  };
  need("proc", "/proc", "CONFIG_PROC_FS=y");
  need("sysfs", "/sys", "CONFIG_SYSFS=y");
  need("devtmpfs", "/dev", "CONFIG_DEVTMPFS=y");
  // Only some programs need it, and they say so.
  mount("tracefs", "/sys/kernel/tracing", "tracefs", 0, nullptr);
}

// A module may be built in already, or be another kernel's. What counts is whether the channel appears. Their
// dependencies differ between versions, so those that fail get another turn.
void loadModules() {
  for (bool loadedOne = true; std::exchange(loadedOne, false);) {
    for (unsigned number = 0;; ++number) {
      const FileDescriptor module(open(fmt::format("/{}/{}", kModuleFolder, number).c_str(), O_RDONLY));
      if (!module) break;
      if (syscall(SYS_finit_module, module.get(), "", 0) == 0) loadedOne = true;
    }
    if (fs::exists("/sys/class/virtio-ports") && fs::exists("/sys/bus/pci/drivers/virtio-pci")) return;
  }
}

FileDescriptor openChannel() {
  if (!fs::exists("/sys/bus/pci")) throw lacking("CONFIG_PCI=y");
  if (!fs::exists("/sys/bus/pci/drivers/virtio-pci")) throw lacking("CONFIG_VIRTIO_PCI=y");
  if (!fs::exists("/sys/class/virtio-ports")) throw lacking("CONFIG_VIRTIO_CONSOLE=y");
  if (fs::is_empty("/sys/bus/pci/devices"))
    throw Error("the kernel finds no PCI device; build in the driver of the machine's host bridge");
  // The driver adds the port in the background. The host ends the wait if it never does.
  while (true) {
    for (const fs::directory_entry& port : fs::directory_iterator("/sys/class/virtio-ports")) {
      FileDescriptor channel(open(("/dev" / port.path().filename()).c_str(), O_RDWR | O_CLOEXEC));
      if (channel) return channel;
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
}

[[noreturn]] void execProgram() {
  std::istringstream command(readFile(Path("/") / kCommandFile));
  std::vector<char*> words;
  for (std::string word; std::getline(command, word, '\0');) words.push_back(strdup(word.c_str()));
  words.push_back(nullptr);
  execv(words[0], words.data());
  throw systemError("{} does not run, though a static program of the guest's architecture would", words[0]);
}

void runProgram() {
  mountFileSystems();
  loadModules();
  const FileDescriptor channel = openChannel();
  dup2(channel.get(), STDIN_FILENO);
  dup2(channel.get(), STDOUT_FILENO);
  utsname system{};
  uname(&system);
  // A write waits until the driver knows that the host is there; a read would report the end of the file.
  sendToHost(asBytes(system.release));

  const pid_t program = fork();
  if (program < 0) throw systemError("fork failed");
  if (program == 0) execProgram();
  int status = 0;
  while (wait(&status) != program) {
  }
  if (WIFSIGNALED(status)) {
    fmt::print(stderr, "\n{}signal {}\n", kProgramEnded, WTERMSIG(status));
  } else {
    fmt::print(stderr, "\n{}exit status {}\n", kProgramEnded, WEXITSTATUS(status));
  }
}

}  // namespace
}  // namespace unwindcheck

int main() {
  try {
    unwindcheck::runProgram();
  } catch (const std::exception& error) {
    const std::string_view start = unwindcheck::kCannotStart;
    std::fprintf(stderr, "\n%.*s%s\n", static_cast<int>(start.size()), start.data(), error.what());
  }
  // The kernel would panic if init ended. The host ends QEMU when it has read all that it wants.
  while (true) pause();
}
