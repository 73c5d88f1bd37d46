// The shadow stack's self-checks in a kernel, on made-up steps of x86_64.
#include <cstring>

#include "support/testing.hpp"
#include "trace/shadow_stack.hpp"

namespace unwindcheck {
namespace {

constexpr Instruction kCall{.size = 5, .flow = Flow::call};
constexpr Instruction kRet{.size = 1, .flow = Flow::ret};
constexpr Instruction kLoad{.size = 3};
constexpr Instruction kIretq{.size = 2, .encoding = 0xcf48};

class KernelRules : public testing::Test, Guest, Hindsight {
 protected:
  // Returns the number of callers there.
  std::size_t at(Address pc, Address sp, const Instruction& instruction) {
    Registers registers;
    registers[arch_.pc] = pc;
    registers[arch_.sp] = sp;
    shadow_.advance(thread_, registers, instruction, 0);
    return thread_.current->depth;
  }

  // Stands at the first instruction of a callee that is to return to 0x1005 with SP 0x9000.
  void call(const Instruction& first) {
    at(0x1000, 0x9000, kCall);
    at(0x2000, 0x8ff8, first);
  }

  void fillStackWith(Word word) { stackWord_ = word; }

 private:
  std::size_t read(Address /*address*/, std::span<std::uint8_t> into) const override {
    std::memcpy(into.data(), &stackWord_, sizeof stackWord_);
    return sizeof stackWord_;
  }
  bool isCode(Address /*address*/) override { return false; }
  std::string describe(Address address) override { return fmt::format("{:#x}", address); }
  void clobbered(Activation& /*callee*/, RegisterSet /*registers*/) override {}
  void confirmed(Activation& /*callee*/) override {}
  void wasNoCall(Activation& /*callee*/) override {}
  void wasBetween(Activation& /*activation*/, Clock /*since*/, Activation& /*other*/) override {}

  const Arch& arch_ = archNamed("x86_64");
  Word stackWord_ = 0;
  ShadowStack shadow_{executionOf(arch_), *this, *this, &kernelFactsOf(arch_)};
  ShadowStack::Thread thread_;
};

TEST_F(KernelRules, AReturnMayLeaveSavedRegistersBehind) {
  call(kLoad);
  at(0x2003, 0x8f80, kRet);
  EXPECT_EQ(at(0x1005, 0x8f88, kLoad), 0U);
}

TEST_F(KernelRules, AReturnMustLandBehindItsCall) {
  call(kLoad);
  at(0x2003, 0x9008, kRet);
  EXPECT_THAT([&] { at(0x7000, 0x9010, kLoad); }, failsWith("the pending call returns to 0x1005"));
}

TEST_F(KernelRules, AFaultIsAFrameUntilItsHandlerReturns) {
  call(kLoad);
  fillStackWith(0x2000);
  EXPECT_EQ(at(0x5000, 0x8fc0, kIretq), 2U);
  EXPECT_EQ(at(0x2000, 0x8ff8, kLoad), 1U);
}

TEST_F(KernelRules, AFaultMustHaveSavedThePc) {
  call(kLoad);
  EXPECT_THAT([&] { at(0x5000, 0x8fc0, kIretq); }, failsWith("neither that instruction nor a fault"));
}

TEST_F(KernelRules, AHandlerMustReturnWithTheInterruptedSp) {
  call(kLoad);
  fillStackWith(0x2000);
  at(0x5000, 0x8fc0, kIretq);
  EXPECT_THAT([&] { at(0x2000, 0x8ff0, kLoad); }, failsWith("the exception came with another SP"));
}

}  // namespace
}  // namespace unwindcheck
