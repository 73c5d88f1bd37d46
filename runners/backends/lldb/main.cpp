// The backend lldb. An argument names another program than the installed lldb.
#include <fmt/format.h>

#include "backends/debugger/debugger_adapter.hpp"

namespace unwindcheck {
namespace {

// Commands from a file wait for the process to stop; those from the standard input would not.
constexpr std::array kOptions{"--no-lldbinit", "--no-use-colors", "--batch", "--one-line",
                              "command source --stop-on-error false --stop-on-continue false /dev/stdin"};

constexpr std::string_view kSetUp = R"(settings set script-lang none
settings set symbols.enable-external-lookup false
settings set target.load-script-from-symbol-file false
settings set target.preload-symbols false
settings set stop-disassembly-display never
settings set stop-line-count-before 0
settings set stop-line-count-after 0
settings set thread-stop-format "\n"
settings set plugin.process.gdb-remote.use-g-packet-for-reading true
platform select remote-linux
)";

class Lldb : public Debugger {
 public:
  explicit Lldb(std::string program) : program_(std::move(program)) {}

  std::string name() const override { return "lldb"; }

  std::unique_ptr<DebuggerSession> start(ReplayStub& stub) const override {
    if (!findProgram(program_)) throw Error("there is no program {}; run 'ci/setup full'", program_);
    std::vector<std::string> arguments{program_};
    arguments.insert(arguments.end(), kOptions.begin(), kOptions.end());
    return std::make_unique<DebuggerSession>(
        arguments, EndMarker{"settings show term-width\n", "term-width (int) = "}, stub);
  }

  std::string version(DebuggerSession& session) const override {
    return versionIn(session.run("version\n"), "lldb version");
  }

  // A part in braces is left out if lldb lacks its value. ${frame.pc} is without a signature.
  void connect(DebuggerSession& session, std::span<const std::string_view> registers) const override {
    std::string format = fmt::format("\\n=frame\\n{} ${{frame.pc}}\\n", registers.front());
    for (const std::string_view reg : registers.subspan(1))
      format += fmt::format("{{{0} ${{frame.reg.{0}}}\\n}}", reg);
    format += "{${frame.is-artificial}=artificial\\n}{=in ${function.name}\\n}";
    session.run(fmt::format(
        "{}settings set frame-format \"{}\"\nprocess connect --plugin gdb-remote unix-connect://{}\n", kSetUp,
        format, session.socketPath()));
  }

  void load(DebuggerSession& session, const ModuleFile& module, bool) const override {
    session.run(fmt::format("target modules add {0}\ntarget modules load --file {0} --slide {1:#x}\n",
                            module.path, module.bias));
  }

  Backtrace backtrace(DebuggerSession& session, std::span<const std::string_view>,
                      std::size_t count) const override {
    Backtrace backtrace;
    bool isListing = false;
    bool isInlined = false;
    for (const std::string& line :
         session.run(fmt::format("process continue\nthread backtrace --count {}\n", count))) {
      if (line.starts_with("error: ")) backtrace.stopReason = line;
      // lldb echoes each command, and has shown frame 0 once before.
      if (line.starts_with("(lldb) thread backtrace")) {
        isListing = true;
      } else if (isListing && line == "=frame") {
        // Of the frames that share a real one, the innermost has the real PC.
        backtrace.frames.push_back({.isMadeUp = std::exchange(isInlined, false)});
      } else if (backtrace.frames.empty()) {
        continue;
      } else if (line == "=artificial") {
        backtrace.frames.back().isMadeUp = true;
      } else if (line.starts_with("=in ")) {
        isInlined = line.find(" [inlined] ") != std::string::npos;
      } else {
        readRegister(line, backtrace.frames.back());
      }
    }
    return backtrace;
  }

 private:
  std::string program_;
};

}  // namespace
}  // namespace unwindcheck

int main(int argc, char** argv) {
  using namespace unwindcheck;
  const Lldb lldb(argc > 1 ? argv[1] : "lldb");
  return serve([&](const Target& target) { return makeDebuggerAdapter(target, lldb); });
}
