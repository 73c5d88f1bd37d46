#include "trace/emulator.hpp"

#include <sstream>

#include "support/error.hpp"

namespace unwindcheck {
namespace {

// As a shell would find it, but also in the working directory.
Path findGuestProgram(const std::string& name) {
  if (std::filesystem::exists(name)) return absolute(Path(name));
  if (const std::optional<Path> found = findProgram(name)) return *found;
  throw Error("there is no program {}; give the path of a Linux executable", name);
}

}  // namespace

Emulator::Emulator(Launch launch)
    : launch_(std::move(launch)), programPath_(findGuestProgram(launch_.command.at(0))) {
  const MappedFile file(programPath_);
  program_ =
      std::make_unique<const ElfImage>(launch_.command[0], Bytes(file.bytes().begin(), file.bytes().end()));
  if (access(programPath_.c_str(), X_OK) != 0)
    throw Error("{} is not executable; chmod +x it", launch_.command[0]);
  findQemu();
  findSysroot();
  if (launch_.cpu.empty()) launch_.cpu = execution().qemuCpu;
}

void Emulator::findQemu() {
  const std::string expected = fmt::format("qemu-{}", execution().qemuName);
  const std::string name = launch_.qemu.empty() ? expected : launch_.qemu;
  const std::optional<Path> path = findProgram(name);
  if (!path) throw Error("cannot find QEMU as {}; install qemu-user, or give its path with --qemu", name);
  launch_.qemu = *path;

  std::istringstream banner(runCommand({{launch_.qemu, "-version"}}).output);
  std::string target;
  std::string number;
  banner >> target >> number >> number;
  if (target != expected) {
    throw Error("{} is not {}, which {} needs; give that with --qemu", name, expected, program_->name());
  }
  version_ = target + " " + number;
}

void Emulator::findSysroot() {
  const Path interpreter = Path(program_->interpreter()).relative_path();
  Path& sysroot = launch_.sysroot;
  if (!sysroot.empty() && !is_directory(sysroot)) {
    throw Error("the sysroot {} is not a directory; correct --sysroot", sysroot.string());
  }
  if (sysroot.empty()) {
    const Path cross = Path("/usr") / execution().triplet;
    sysroot = !interpreter.empty() && exists(cross / interpreter) ? cross : "/";
  }
  sysroot = canonical(sysroot);
  if (!exists(sysroot / interpreter)) {
    throw Error(
        "{} needs {}, which is not in the sysroot {}; install the C library for {}, or give --sysroot",
        program_->name(), program_->interpreter(), sysroot.string(), execution().triplet);
  }
}

// QEMU maps a 64-bit guest in place. A 32-bit one gets an address space of its own, wherever we say.
Address Emulator::guestBase() const { return program_->arch().wordSize == 4 ? Address{1} << 32 : 0; }

std::string Emulator::complaintAbout(std::vector<std::string> options) const {
  options.insert(options.begin(), launch_.qemu);
  return runCommand({.arguments = std::move(options), .inheritEnvironment = false}).errors;
}

Command Emulator::command(const std::vector<std::string>& options) const {
  Command command{.arguments = {launch_.qemu}};
  const auto add = [&](const std::vector<std::string>& more) {
    command.arguments.insert(command.arguments.end(), more.begin(), more.end());
  };
  add(options);
  if (guestBase() != 0) add({"-B", fmt::format("{:#x}", guestBase())});
  if (!launch_.cpu.empty()) add({"-cpu", launch_.cpu});
  add({"-L", launch_.sysroot});
  if (launch_.sysroot != "/") {
    // Or the host's ld.so.cache could pair the sysroot's dynamic linker with the host's own libc. QEMU looks
    // for these directories in the sysroot first.
    const char* inherited = launch_.reproducible ? nullptr : std::getenv("LD_LIBRARY_PATH");
    add({"-E", fmt::format("LD_LIBRARY_PATH={}{}/lib", inherited != nullptr ? inherited : "",
                           inherited != nullptr ? ":" : "")});
  }
  if (launch_.reproducible) {
    command.inheritEnvironment = false;
    command.directory = programPath_.parent_path();
    add({"-seed", "1", "-s", "8M", "." / programPath_.filename()});
  } else {
    add({"-0", launch_.command[0], programPath_});
  }
  add({launch_.command.begin() + 1, launch_.command.end()});
  return command;
}

}  // namespace unwindcheck
