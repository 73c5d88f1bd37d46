// libunwind's remote API, from version 1.3 on. One build serves one target, UNWINDCHECK_TARGET.
#include "backends/libunwind/adapter.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "backends/libunwind/fde_finder.hpp"
#include "backends/libunwind/walk.hpp"

namespace unwindcheck {
namespace {

// libunwind reads tables only through the target's memory, and .debug_frame is not loaded. So it is shown
// from this address on, where no program under test has anything. It fits the host's pointers too, or our
// choice would bring on a fault that libunwind has with higher addresses.
constexpr unw_word_t kDebugFrameWindow = unw_word_t{0xd}
                                         << (8 * std::min(sizeof(unw_word_t), sizeof(void*)) - 4);

// 1.8.1 can read one record of a damaged aarch64 signal frame for ever. To end the process then makes that a
// crash, which costs one sample and is the same on every machine; a check gives up after a few timeouts.
class SpinGuard {
 public:
  void reset() { reads_ = 0; }

  void noteRead(unw_word_t address) {
    if (address - near_ >= 2 * kReach) {
      near_ = address - kReach;
      reset();
    }
    if (++reads_ < kLimit) return;
    std::fputs("libunwind is in an endless loop: it reads the same words again and again\n", stderr);
    std::_Exit(EXIT_FAILURE);
  }

 private:
  static constexpr unw_word_t kReach = 32;
  static constexpr int kLimit = 1'000'000;

  unw_word_t near_ = 0;
  int reads_ = 0;
};

class LibunwindAdapter : public Adapter {
 public:
  explicit LibunwindAdapter(const Target& target)
      : arch_(*target.arch), signatureMask_(target.signatureMask) {
    if (arch_.name != UNWINDCHECK_TARGET) throw Error("this libunwind is built for {}", UNWINDCHECK_TARGET);

    unw_accessors_t accessors{};
    accessors.find_proc_info = findProcInfo;
    accessors.put_unwind_info = [](unw_addr_space_t, unw_proc_info_t*, void*) {};
    accessors.get_dyn_info_list_addr = unavailable<UNW_ENOINFO>;
    accessors.access_mem = accessMemory;
    accessors.access_reg = accessRegister;
    accessors.access_fpreg = unavailable<UNW_EBADREG>;
    accessors.resume = unavailable<UNW_EINVAL>;
    accessors.get_proc_name = unavailable<UNW_ENOINFO>;
    offerSignatureMask(accessors);
    remote_ = makeLibunwindSpace(accessors);
  }

  BackendIdentity identity() const override {
    return {.name = "libunwind", .version = libunwindVersion(), .reportsSp = true, .reportsRegisters = true};
  }

  void setLayout(const AddressSpace& space) override {
    space_ = &space;
    finders_.assign(space.modules().size(), std::nullopt);
    debugFrames_.clear();
    dropCaches();
  }

  void dropCaches() override { unw_flush_cache(remote_.get(), 0, 0); }

  void unwind(const Sample& sample, FrameSink& frames) override {
    sample_ = &sample;
    spinGuard_.reset();
    walk_.run(remote_, this, frames);
  }

 private:
  static LibunwindAdapter& from(void* argument) { return *static_cast<LibunwindAdapter*>(argument); }

  template <int kError, typename... Arguments>
  static int unavailable(Arguments...) {
    return -kError;
  }

  template <typename Accessors>
  static void offerSignatureMask(Accessors& accessors) {
    if constexpr (requires { accessors.ptrauth_insn_mask; }) {
      accessors.ptrauth_insn_mask = [](unw_addr_space_t, void* argument) {
        return static_cast<unw_word_t>(from(argument).signatureMask_);
      };
    }
  }

  static int findProcInfo(unw_addr_space_t remote, unw_word_t ip, unw_proc_info_t* info, int needUnwindInfo,
                          void* argument) {
    LibunwindAdapter& self = from(argument);
    const std::optional<std::size_t> module = self.space_->moduleAt(ip);
    if (!module) return -UNW_ENOINFO;
    std::optional<FdeFinder>& finder = self.finders_[*module];
    if (!finder)
      finder.emplace(RemoteSpace{remote, argument}, self.space_->modules()[*module],
                     self.showDebugFrame(*module));
    return finder->find(ip, info, needUnwindInfo);
  }

  Extent showDebugFrame(std::size_t module) {
    const Extent stored = space_->modules()[module].debugFrame;
    const Extent shown{kDebugFrameWindow + debugFrames_.size(), stored.size};
    WireReader file(space_->fileOf(module));
    file.raw(stored.start);
    const ByteView section = file.raw(stored.size);
    debugFrames_.insert(debugFrames_.end(), section.begin(), section.end());
    // libunwind reads whole aligned words.
    debugFrames_.resize((debugFrames_.size() + sizeof(Word) - 1) / sizeof(Word) * sizeof(Word));
    return shown;
  }

  static int accessMemory(unw_addr_space_t, unw_word_t address, unw_word_t* value, int write,
                          void* argument) {
    LibunwindAdapter& self = from(argument);
    self.spinGuard_.noteRead(address);
    ByteView bytes = Memory(*self.sample_, *self.space_).bytes(address, sizeof *value);
    if (const unw_word_t offset = address - kDebugFrameWindow;
        bytes.empty() && offset < self.debugFrames_.size())
      bytes = ByteView(self.debugFrames_).subspan(static_cast<std::size_t>(offset));
    if (write != 0 || bytes.size() < sizeof *value) return -UNW_EINVAL;
    std::memcpy(value, bytes.data(), sizeof *value);
    return 0;
  }

  static int accessRegister(unw_addr_space_t, unw_regnum_t number, unw_word_t* value, int write,
                            void* argument) {
    const LibunwindAdapter& self = from(argument);
    const auto info = std::ranges::find(self.arch_.registers, number, [](const RegisterInfo& row) {
      return static_cast<int>(row.libunwind);
    });
    if (info == self.arch_.registers.end()) return -UNW_EBADREG;
    if (write != 0) return -UNW_EREADONLYREG;
    *value = static_cast<unw_word_t>(self.sample_->registers[info->dwarf]);
    return 0;
  }

  const Arch& arch_;
  Word signatureMask_;
  LibunwindSpace remote_{nullptr, unw_destroy_addr_space};
  const AddressSpace* space_ = nullptr;
  // By module, made on first use.
  std::vector<std::optional<FdeFinder>> finders_;
  // What the window shows.
  Bytes debugFrames_;
  const Sample* sample_ = nullptr;
  SpinGuard spinGuard_;
  LibunwindWalk walk_{arch_};
};

}  // namespace

std::unique_ptr<Adapter> makeLibunwindAdapter(const Target& target) {
  return std::make_unique<LibunwindAdapter>(target);
}

}  // namespace unwindcheck
