// The backend gdb. An argument names another program than the installed gdb-multiarch.
#include <fmt/format.h>

#include "backends/debugger/debugger_adapter.hpp"

namespace unwindcheck {
namespace {

// Without a data directory gdb loads none of its Python modules, which is also half of its start-up.
constexpr std::array kOptions{"--quiet", "--nx", "--data-directory=/proc/none"};

// gdb reads its input a byte at a time, so what every sample needs has a short name.
constexpr std::string_view kSetUp = R"(set prompt
set editing off
set confirm off
set width 0
set height 0
set auto-load off
set debuginfod enabled off
set debug-file-directory /proc/none
set sysroot /proc/none
maint set worker-threads 0
maint set internal-error corefile no
maint set internal-error backtrace off
set backtrace past-main on
set print frame-arguments none
set dcache line-size 256
define show-frame
echo =frame\n
info registers {0}
maint print frame-id
end
define show-register
echo =frame\n
info registers $arg0
end
define show-id
echo =frame\n
maint print frame-id
end
define walk
maint flush register-cache
maint flush dcache
set backtrace limit $arg0
frame apply all -q -c show-frame
backtrace -1
end
)";

class Gdb : public Debugger {
 public:
  explicit Gdb(std::string program) : program_(std::move(program)) {}

  std::string name() const override { return "gdb"; }

  std::unique_ptr<DebuggerSession> start(ReplayStub& stub) const override {
    if (!findProgram(program_)) throw Error("there is no program {}; run 'ci/setup full'", program_);
    std::vector<std::string> arguments{program_};
    arguments.insert(arguments.end(), kOptions.begin(), kOptions.end());
    return std::make_unique<DebuggerSession>(arguments, EndMarker{"echo \\n=done\\n\n", "\n=done\n"}, stub);
  }

  std::string version(DebuggerSession& session) const override {
    return versionIn(session.run("set prompt\necho \\n\nshow version\n"), "GNU gdb");
  }

  void connect(DebuggerSession& session, std::span<const std::string_view> registers) const override {
    session.run(fmt::format(kSetUp, fmt::join(registers, " ")));
    session.run(fmt::format("target remote {}\n", session.socketPath()));
  }

  // gdb ends a chain in the function that holds the program's entry point.
  void load(DebuggerSession& session, const ModuleFile& module, bool isProgram) const override {
    session.run(fmt::format("{} -o {:#x} {}\n", isProgram ? "symbol-file" : "add-symbol-file", module.bias,
                            module.path));
  }

  Backtrace backtrace(DebuggerSession& session, std::span<const std::string_view> registers,
                      std::size_t count) const override {
    Backtrace backtrace;
    if (read(session.run(fmt::format("walk {}\n", count)), backtrace) == backtrace.frames.size())
      return backtrace;
    // A register that cannot be read ends `info registers`, and must not take the others with it.
    read(session.run("frame apply all -q -c show-id\n"), backtrace);
    for (const std::string_view reg : registers)
      read(session.run(fmt::format("frame apply all -q -c show-register {}\n", reg)), backtrace);
    return backtrace;
  }

 private:
  // Adds to `backtrace`, and returns how many frames got as far as their id.
  static std::size_t read(std::span<const std::string> lines, Backtrace& backtrace) {
    std::size_t count = 0;
    std::size_t identified = 0;
    for (const std::string& line : lines) {
      if (line == "=frame") {
        backtrace.frames.resize(std::max(backtrace.frames.size(), ++count));
      } else if (count > 0 && line.starts_with("frame-id for frame")) {
        ++identified;
        // The frames of inlined functions and of tail calls have an artificial depth.
        backtrace.frames[count - 1].isMadeUp = line.find(",artificial=") != std::string::npos;
      } else if (count == 0 || !readRegister(line, backtrace.frames[count - 1])) {
        if (!line.starts_with('#') && !line.ends_with('>')) backtrace.stopReason = line;
      }
    }
    return identified;
  }

  std::string program_;
};

}  // namespace
}  // namespace unwindcheck

int main(int argc, char** argv) {
  using namespace unwindcheck;
  const Gdb gdb(argc > 1 ? argv[1] : "gdb-multiarch");
  return serve([&](const Target& target) { return makeDebuggerAdapter(target, gdb); });
}
