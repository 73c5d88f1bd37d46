// The backend gdb. An argument names another program than the installed gdb-multiarch.
#include <fmt/format.h>

#include "backends/debugger/debugger_adapter.hpp"

namespace unwindcheck {
namespace {

// Without a data directory gdb loads none of its Python modules, which is also half of its start-up. It then
// prints a harmless "Python Exception" for each frame.
constexpr std::array kOptions{"--quiet", "--nx", "--data-directory=/proc/none"};

// gdb reads its input a byte at a time, so what every sample needs has a short name. `walk` unwinds and says
// why it stopped; `frame apply` would swallow that, and the last words of a crash.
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
maint set internal-error quit no
maint set internal-error corefile no
maint set internal-error backtrace off
maint set backtrace-on-fatal-signal off
set backtrace past-main on
set print frame-arguments none
set dcache line-size 256
define show-frame
info registers {0}
maint print frame-id
end
define walk
maint flush register-cache
maint flush dcache
set backtrace limit $arg0
backtrace -1
end
define show-frames
frame apply all -q -c show-frame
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
    for (const std::string& line : run(session, fmt::format("walk {}", count))) {
      if (line.find("internal-error") != std::string::npos) return {.stopReason = line, .isCrash = true};
      if (backtrace.stopReason.empty() && !line.starts_with('#')) backtrace.stopReason = line;
    }
    if (readAllAtOnce(session, registers, backtrace.frames)) return backtrace;

    // An error takes the place of all that a frame has printed, so each value gets a pass of its own.
    backtrace.frames.clear();
    const auto readEach = [&](const std::string& command) {
      const std::vector<std::string> lines = run(session, "frame apply all -q -c " + command);
      backtrace.frames.resize(std::max(backtrace.frames.size(), lines.size()));
      for (std::size_t i = 0; i < lines.size(); ++i) {
        if (!readId(lines[i], backtrace.frames[i])) readRegister(lines[i], backtrace.frames[i]);
      }
    };
    for (const std::string_view reg : registers) readEach(fmt::format("info registers {}", reg));
    readEach("maint print frame-id");
    return backtrace;
  }

 private:
  static std::vector<std::string> run(DebuggerSession& session, const std::string& command) {
    std::vector<std::string> lines = session.run(command + '\n');
    std::erase_if(lines, [](const std::string& line) { return line.starts_with("Python Exception"); });
    return lines;
  }

  // The frames of inlined functions and of tail calls have an artificial depth.
  static bool readId(const std::string& line, ListedFrame& frame) {
    if (!line.starts_with("frame-id for frame")) return false;
    frame.isMadeUp = line.find(",artificial=") != std::string::npos;
    return true;
  }

  // False if there was an error.
  static bool readAllAtOnce(DebuggerSession& session, std::span<const std::string_view> registers,
                            std::vector<ListedFrame>& frames) {
    const std::vector<std::string> lines = run(session, "show-frames");
    for (std::size_t first = 0; first < lines.size(); first += registers.size() + 1) {
      ListedFrame& frame = frames.emplace_back();
      const std::size_t id = first + registers.size();
      if (id >= lines.size() || !readId(lines[id], frame) || !lines[first].starts_with(registers.front()))
        return false;
      for (std::size_t i = first; i < id; ++i) readRegister(lines[i], frame);
    }
    return true;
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
