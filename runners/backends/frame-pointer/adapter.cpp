// The walk that profilers do: follow the frame records, and read no table.
#include "backends/frame-pointer/adapter.hpp"

namespace unwindcheck {
namespace {

class FramePointerAdapter : public Adapter {
 public:
  explicit FramePointerAdapter(const Target& target)
      : arch_(*target.arch), signatureMask_(target.signatureMask) {}

  BackendIdentity identity() const override { return {.name = "frame-pointer", .version = "1"}; }
  void setLayout(const AddressSpace& space) override { space_ = &space; }

  void unwind(const Sample& sample, FrameSink& frames) override {
    const Memory memory(sample, *space_);
    if (!frames.add({.pc = sample.registers[arch_.pc]})) return;
    for (Address record = sample.registers[arch_.framePointer]; record != 0;) {
      const std::optional<Word> next = memory.word(arch_, record);
      const std::optional<Word> returnAddress = memory.word(arch_, record + arch_.wordSize);
      if (!next || !returnAddress) return frames.explain("the frame record is not readable");
      const Address pc = *returnAddress & ~signatureMask_;
      // Records must lie ever higher, or a cycle would never end.
      if (pc == 0 || !frames.add({.pc = pc}) || *next <= record) return;
      record = *next;
    }
  }

 private:
  const Arch& arch_;
  Word signatureMask_;
  const AddressSpace* space_ = nullptr;
};

}  // namespace

std::unique_ptr<Adapter> makeFramePointerAdapter(const Target& target) {
  return std::make_unique<FramePointerAdapter>(target);
}

}  // namespace unwindcheck
