#include "trace/tracers.hpp"

#include <sys/socket.h>
#include <sys/un.h>

#include "support/install_layout.hpp"
#include "trace/gdb/stepper.hpp"

namespace unwindcheck {
namespace {

// In QEMU's option lists a comma stands for itself when doubled.
std::string optionValue(const Path& path) {
  std::string escaped;
  for (const char character : path.string()) escaped.append(character == ',' ? 2 : 1, character);
  return escaped;
}

std::vector<std::string> pluginOptions(const TraceRun& run) {
  return {"-singlestep",
          "-d",
          "cpu,nochain,tid",
          "-D",
          run.scratch / "log.%d",
          "-plugin",
          fmt::format("file={},directory={}", optionValue(libraryDirectory() / "plugin.so"),
                      optionValue(run.scratch.path()))};
}

std::optional<ExitStatus> waitUntil(ChildProcess& qemu, std::chrono::steady_clock::time_point deadline) {
  return qemu.waitFor(deadline - std::chrono::steady_clock::now());
}

// Invalid if QEMU has ended without listening.
FileDescriptor connectToStub(const Path& path, ChildProcess& qemu,
                             std::chrono::steady_clock::time_point deadline) {
  sockaddr_un address{.sun_family = AF_UNIX};
  if (path.string().size() >= sizeof address.sun_path)
    throw Error("{} is too long for a socket; set a shorter TMPDIR", path.string());
  path.string().copy(address.sun_path, sizeof address.sun_path);
  FileDescriptor stub(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0));
  while (connect(stub.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) {
    if (qemu.waitFor(std::chrono::milliseconds(1)) || std::chrono::steady_clock::now() > deadline) return {};
  }
  return stub;
}

}  // namespace

std::string whyNoPlugin(const TraceRun& run) {
  // QEMU loads plugins before the program, so one that is not there will do for a trial.
  std::vector<std::string> options = pluginOptions(run);
  options.push_back(run.scratch / "absent");
  const std::string complaint = run.emulator.complaintAbout(std::move(options));
  if (run.spool.job().pluginLoaded) return "";
  return complaint.empty() ? "QEMU gives no reason" : complaint.substr(0, complaint.find('\n'));
}

std::optional<ExitStatus> traceWithPlugin(const TraceRun& run) {
  ChildProcess qemu(run.emulator.command(pluginOptions(run)));
  const std::optional<ExitStatus> status = waitUntil(qemu, run.deadline);
  if (const auto& error = run.spool.job().error; status && error[0] != '\0') throw Error("{}", error.data());
  return status;
}

std::optional<ExitStatus> traceWithGdb(const TraceRun& run) {
  const Path socketPath = run.scratch / "stub";
  // Outlives QEMU, which would pass its pending SIGTRAP to the program if the connection closed first.
  std::optional<GdbConnection> connection;
  ChildProcess qemu(run.emulator.command({"-g", socketPath}));
  if (FileDescriptor stub = connectToStub(socketPath, qemu, run.deadline)) {
    connection.emplace(std::move(stub), run.deadline);
    Recorder recorder(run.spool, qemu.pid());
    try {
      Stepper(*connection, recorder).run();
      qemu.kill();
    } catch (const GdbConnection::TimedOut&) {
      return std::nullopt;
    } catch (const GdbConnection::Closed&) {
      // QEMU's own exit status says more than the stub's last packet.
      return waitUntil(qemu, run.deadline);
    }
  }
  return waitUntil(qemu, run.deadline);
}

}  // namespace unwindcheck
