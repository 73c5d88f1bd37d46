#pragma once

#include <map>

#include "backends/debugger/session.hpp"
#include "backends/sdk/adapter.hpp"

namespace unwindcheck {

// A frame as a debugger lists it.
struct ListedFrame {
  // By name.
  std::map<std::string, Word, std::less<>> registers;
  // For an inlined function or a tail call.
  bool isMadeUp = false;
};

struct Backtrace {
  std::vector<ListedFrame> frames;
  std::string stopReason;
  // The debugger met a fault of its own, and lives on.
  bool isCrash = false;
};

// The commands of one debugger.
class Debugger {
 public:
  virtual ~Debugger() = default;

  virtual std::string name() const = 0;
  virtual std::unique_ptr<DebuggerSession> start(ReplayStub& stub) const = 0;
  virtual std::string version(DebuggerSession& session) const = 0;
  virtual void connect(DebuggerSession& session, std::span<const std::string_view> registers) const = 0;
  virtual void load(DebuggerSession& session, const ModuleFile& module, bool isProgram) const = 0;
  // Forgets the last sample, and lists at most `count` frames of the one on show.
  virtual Backtrace backtrace(DebuggerSession& session, std::span<const std::string_view> registers,
                              std::size_t count) const = 0;
};

std::unique_ptr<Adapter> makeDebuggerAdapter(const Target& target, const Debugger& debugger);

// Takes "rbx 0x2a" and ignores what follows, and any other line.
void readRegister(std::string_view line, ListedFrame& frame);

// The last version number, such as 13.1, in the first line that starts with `prefix`.
std::string versionIn(std::span<const std::string> lines, std::string_view prefix);

}  // namespace unwindcheck
