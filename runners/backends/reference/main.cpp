// The reference reader as a backend: it follows the tables, and stops where they do.
#include "backends/module_images.hpp"
#include "backends/sdk/adapter.hpp"
#include "cfi/walker.hpp"

namespace unwindcheck {
namespace {

class ReferenceAdapter : public Adapter {
 public:
  explicit ReferenceAdapter(const Target& target) : target_(target) {}

  BackendIdentity identity() const override {
    return {.name = "reference", .version = "1", .reportsSp = true, .reportsRegisters = true};
  }

  void setLayout(const AddressSpace& space) override {
    layout_ = images_.layoutOf(space);
    dropCaches();
  }

  void dropCaches() override { walker_.emplace(*target_.arch, target_.signatureMask); }

  void unwind(const Sample& sample, FrameSink& frames) override {
    walker_->start(layout_, sample);
    const cfi::FrameState& frame = walker_->frame();
    const cfi::Value& pc = frame[target_.arch->pc];
    const auto recover = [&frame](DwarfReg reg, Word& word) {
      word = frame[reg].word;
      return frame[reg].known();
    };
    while (frames.add(recoveredFrame(*target_.arch, pc.word, recover))) {
      const cfi::LoadedRow loaded = walker_->findRow(walker_->lookupAddress());
      if (loaded.row == nullptr) return frames.explain("no FDE covers the frame");
      if (loaded.row->malformed()) return frames.explain(loaded.row->flaw);
      if (loaded.row->endsChain) return;
      walker_->step(loaded);
      if (!pc.known()) return frames.explain("the tables and the sample do not give the return address");
    }
  }

 private:
  Target target_;
  ModuleImages images_;
  Layout layout_;
  std::optional<cfi::Walker> walker_;
};

}  // namespace
}  // namespace unwindcheck

int main() {
  using namespace unwindcheck;
  return serve([](const Target& target) { return std::make_unique<ReferenceAdapter>(target); });
}
