// Controls for the real adapters: right on a plain case, and wrong once the sample is.
#include <elf.h>

#include <algorithm>

#include "backends/controls.hpp"

namespace unwindcheck {
namespace {

TEST_P(Controls, GivesTheGoldenChain) {
  load("compiled/frame_pointer");
  expectGoldenChain();
  EXPECT_EQ(identity_.name, backend());
  EXPECT_THAT(identity_.version, ::testing::MatchesRegex("[0-9]+(\\.[0-9]+)*"));
}

TEST_P(Controls, FollowsACorruptedReturnAddress) {
  load("compiled/frame_pointer");
  corruptSlotsHolding(chain().frame(2).pc);
  EXPECT_EQ(unwind().at(2).pc, chain().frame(2).pc + 1);
}

// The backends that read tables, on a case that keeps no frame records to fall back on.
class TableControls : public Controls {
 protected:
  void SetUp() override { load("compiled/callee_saved"); }

  const ElfImage& program() const { return *layouts_[entry_.layout].modules.at(0).image; }

  void patchProgram(std::size_t offset, const Bytes& patch) {
    Bytes bytes(program().bytes().begin(), program().bytes().end());
    std::ranges::copy(patch, &bytes.at(offset));
    layouts_[entry_.layout].modules[0].image = std::make_shared<ElfImage>("patched", std::move(bytes));
  }
};

TEST_P(TableControls, GivesTheGoldenChain) { expectGoldenChain(); }

TEST_P(TableControls, NeedsNoSearchTable) {
  const std::uint8_t omit = 0xff;
  patchProgram(program().findSection(".eh_frame_hdr")->bytes.data() + 2 - program().bytes().data(),
               {omit, omit});
  expectGoldenChain();
}

TEST_P(TableControls, NeedsNoEhFrameHeader) {
  WireWriter type;
  type.fixed(std::uint32_t{PT_GNU_EH_FRAME});
  patchProgram(asText(program().bytes()).find(asText(type.bytes())), {0, 0, 0, 0});
  ASSERT_FALSE(program().ehFrameHeader());
  expectGoldenChain();
}

TEST_P(TableControls, FollowsACorruptedRegister) {
  const Word saved = chain().frame(2).saved[2];
  corruptSlotsHolding(saved);
  EXPECT_EQ(unwind().at(2).saved[2], saved + 1);
}

INSTANTIATE_TEST_SUITE_P(Adapters, Controls,
                         ::testing::Combine(::testing::ValuesIn(builtInBackends(Tier::quick)),
                                            ::testing::ValuesIn(archNames())),
                         nameOf);

INSTANTIATE_TEST_SUITE_P(Adapters, TableControls,
                         ::testing::Combine(::testing::Values("libdw", "libunwind"),
                                            ::testing::ValuesIn(archNames())),
                         nameOf);

}  // namespace
}  // namespace unwindcheck
