// A backend for tests: a real adapter, under its own name, with one mistake in how it is wired up.
//
//   swap-libunwind A B   the two entries of libunwind's register map are swapped
//   swap-dwarf A B       the same, for an adapter whose map is the DWARF numbering itself
//   read A B             it gets the value of A where it asks for B, and it reports only PCs, as perf does
//   own-vdso             it takes the vDSO of its own process for the sample's
#include <fcntl.h>
#include <sys/auxv.h>
#include <unistd.h>

#include <algorithm>

#include "backends/module_files.hpp"
#include "backends/sdk/adapter.hpp"
#include "recording/vdso.hpp"
#include "support/files.hpp"

namespace unwindcheck {

// Each program is linked with one adapter.
std::unique_ptr<Adapter> MAKE_ADAPTER(const Target& target);

namespace {

Bytes ownVdso() {
  Bytes memory(kMaxVdsoBytes);
  const ssize_t count = pread(openFile("/proc/self/mem", O_RDONLY).get(), memory.data(), memory.size(),
                              static_cast<off_t>(getauxval(AT_SYSINFO_EHDR)));
  if (count <= 0) throw systemError("cannot read this process's vDSO");
  memory.resize(count);
  return memory;
}

class MiswiredAdapter : public Adapter {
 public:
  MiswiredAdapter(const Target& target, std::span<const std::string_view> words)
      : mistake_(words.front()),
        arch_(*target.arch),
        rows_(arch_.registers.begin(), arch_.registers.end()),
        calleeSaved_(arch_.calleeSaved.begin(), arch_.calleeSaved.end()) {
    arch_.registers = rows_;
    arch_.calleeSaved = calleeSaved_;
    if (words.size() == 3) miswire(rowNamed(words[1]), rowNamed(words[2]));
    real_ = MAKE_ADAPTER({&arch_, target.signatureMask});
  }

  BackendIdentity identity() const override {
    BackendIdentity identity = real_->identity();
    if (mistake_ == "read") identity.reportsSp = identity.reportsRegisters = false;
    return identity;
  }

  void dropCaches() override { real_->dropCaches(); }

  void setLayout(const AddressSpace& space) override {
    std::vector<ModuleFile> modules(space.modules().begin(), space.modules().end());
    for (ModuleFile& module : modules) {
      if (mistake_ == "own-vdso" && module.name == kVdsoName)
        module = files_.describe({{vdsoAt(module.mappings.front().start, ownVdso())}}).front();
    }
    auto shown = std::make_unique<AddressSpace>(std::move(modules));
    real_->setLayout(*shown);
    space_ = std::move(shown);
  }

  void unwind(const Sample& sample, FrameSink& frames) override {
    sample_ = sample;
    if (mistake_ == "swap-dwarf") std::swap(sample_.registers[one_], sample_.registers[other_]);
    if (mistake_ != "read") return real_->unwind(sample_, frames);

    sample_.registers[other_] = sample_.registers[one_];
    FrameSink whole = frames;
    real_->unwind(sample_, whole);
    for (const Frame& frame : whole.result().frames) (void)frames.add({.pc = frame.pc});
  }

 private:
  RegisterInfo& rowNamed(std::string_view name) {
    const auto row = std::ranges::find(rows_, name, &RegisterInfo::name);
    if (row == rows_.end()) throw Error("{} has no register {}", arch_.name, name);
    return *row;
  }

  void miswire(RegisterInfo& one, RegisterInfo& other) {
    one_ = one.dwarf;
    other_ = other.dwarf;
    if (mistake_ == "swap-libunwind") std::swap(one.libunwind, other.libunwind);
    if (mistake_ != "swap-dwarf") return;
    // The way back goes through the same map, which hides some of the mistake.
    const auto swapped = [this](DwarfReg reg) { return reg == one_ ? other_ : reg == other_ ? one_ : reg; };
    std::ranges::transform(calleeSaved_, calleeSaved_.begin(), swapped);
    arch_.sp = swapped(arch_.sp);
  }

  std::string_view mistake_;
  Arch arch_;
  std::vector<RegisterInfo> rows_;
  std::vector<DwarfReg> calleeSaved_;
  DwarfReg one_{};
  DwarfReg other_{};
  ModuleFiles files_;
  std::unique_ptr<AddressSpace> space_;
  Sample sample_;
  std::unique_ptr<Adapter> real_;
};

}  // namespace
}  // namespace unwindcheck

int main(int argc, char** argv) {
  using namespace unwindcheck;
  const std::vector<std::string_view> words(argv + 1, argv + argc);
  return serve([&](const Target& target) {
    if (words.empty()) throw Error("name the mistake to make");
    return std::make_unique<MiswiredAdapter>(target, words);
  });
}
