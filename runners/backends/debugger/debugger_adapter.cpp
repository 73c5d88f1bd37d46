#include "backends/debugger/debugger_adapter.hpp"

#include <sys/resource.h>

#include <algorithm>
#include <charconv>
#include <sstream>

#include "formats/core/image_headers.hpp"

namespace unwindcheck {
namespace {

class DebuggerAdapter : public Adapter {
 public:
  DebuggerAdapter(const Target& target, const Debugger& debugger)
      : arch_(*target.arch),
        debugger_(debugger),
        stub_(target),
        session_(debugger.start(stub_)),
        version_(debugger.version(*session_)) {
    registers_ = {nameOf(arch_.pc), nameOf(arch_.sp)};
    for (const DwarfReg reg : arch_.calleeSaved) registers_.push_back(nameOf(reg));
  }

  BackendIdentity identity() const override {
    return {.name = debugger_.name(),
            .version = version_,
            .reportsSp = true,
            .reportsRegisters = true,
            .pace = Pace::slow};
  }

  // lldb cannot forget a module, so a layout that lacks one gets a new debugger.
  void setLayout(const AddressSpace& space) override {
    space_ = &space;
    const auto stays = [&](const ModuleFile& module) {
      return std::ranges::count(space.modules(), module) != 0;
    };
    if (!std::ranges::all_of(loaded_, stays)) endSession();
  }

  void unwind(const Sample& sample, FrameSink& frames) override {
    if (!stub_.show(*space_, sample) && isConnected_) endSession();
    prepareSession();
    try {
      report(listFrames(frames.limit()), frames);
    } catch (const DebuggerEnded& end) {
      frames.crashed(end.what());
      endSession();
    }
  }

 private:
  std::string_view nameOf(DwarfReg reg) const { return arch_.findRegister(reg)->name; }

  void endSession() {
    session_.reset();
    isConnected_ = false;
    loaded_.clear();
  }

  void prepareSession() {
    if (!session_) session_ = debugger_.start(stub_);
    if (!std::exchange(isConnected_, true)) debugger_.connect(*session_, registers_);
    for (std::size_t i = 0; i < space_->modules().size(); ++i) {
      const ModuleFile& module = space_->modules()[i];
      if (std::ranges::count(loaded_, module) != 0) continue;
      debugger_.load(*session_, module, programOf(arch_, *space_) == i);
      loaded_.push_back(module);
    }
  }

  // Real frames only, and more than `limit` of them if there are that many.
  Backtrace listFrames(std::size_t limit) {
    for (std::size_t count = limit + 1;; count *= 2) {
      Backtrace backtrace = debugger_.backtrace(*session_, registers_, count);
      const bool isWhole = backtrace.frames.size() < count;
      std::erase_if(backtrace.frames, [](const ListedFrame& frame) { return frame.isMadeUp; });
      if (isWhole || backtrace.frames.size() > limit) return backtrace;
    }
  }

  void report(const Backtrace& backtrace, FrameSink& frames) const {
    if (backtrace.isCrash) return frames.crashed(backtrace.stopReason);
    frames.explain(backtrace.stopReason);
    for (const ListedFrame& listed : backtrace.frames) {
      const auto recover = [&](DwarfReg reg, Word& value) {
        const auto found = listed.registers.find(nameOf(reg));
        if (found != listed.registers.end()) value = found->second;
        return found != listed.registers.end();
      };
      Address pc = 0;
      if (!recover(arch_.pc, pc)) return;
      // A return address of 0 ends a chain. gdb lists it and then stops for that reason.
      if (pc == 0 && &listed == &backtrace.frames.back() && backtrace.frames.size() > 1) return;
      if (!frames.add(recoveredFrame(arch_, pc, recover))) return;
    }
  }

  const Arch& arch_;
  const Debugger& debugger_;
  ReplayStub stub_;
  std::unique_ptr<DebuggerSession> session_;
  std::string version_;
  // The PC first.
  std::vector<std::string_view> registers_;
  const AddressSpace* space_ = nullptr;
  bool isConnected_ = false;
  std::vector<ModuleFile> loaded_;
};

}  // namespace

std::unique_ptr<Adapter> makeDebuggerAdapter(const Target& target, const Debugger& debugger) {
  // A debugger that crashes must not leave a core file in the user's folder.
  const rlimit none{};
  setrlimit(RLIMIT_CORE, &none);
  return std::make_unique<DebuggerAdapter>(target, debugger);
}

void readRegister(std::string_view line, ListedFrame& frame) {
  const std::string_view name = line.substr(0, line.find(' '));
  const std::string_view rest = line.substr(std::min(line.find_first_not_of(' ', name.size()), line.size()));
  Word value = 0;
  if (!rest.starts_with("0x") || std::from_chars(rest.begin() + 2, rest.end(), value, 16).ec != std::errc())
    return;
  frame.registers.emplace(name, value);
}

std::string versionIn(std::span<const std::string> lines, std::string_view prefix) {
  for (const std::string& line : lines) {
    if (!line.starts_with(prefix)) continue;
    std::string version;
    std::istringstream words(line);
    for (std::string word; words >> word;) {
      const std::string number = word.substr(0, word.find_first_not_of("0123456789."));
      if (number.find('.') != std::string::npos) version = number;
    }
    if (!version.empty()) return version;
  }
  throw Error("the debugger does not print a version after '{}'", prefix);
}

}  // namespace unwindcheck
