#include "system/kernel/symbols.hpp"

#include "recording/elf_image.hpp"
#include "support/testing.hpp"
#include "system/kernel/code_image.hpp"

namespace unwindcheck::kernel {
namespace {

TEST(KernelSymbols, NameCodeUpToTheNextSymbol) {
  const Symbols symbols(
      "c1000000 T __entry_text_start\n"
      "c1000000 T __irq_entries\n"
      "c1000040 t second\n"
      "c1000050 D table\n"
      "f7000000 t in_module\t[virtio]\n");
  EXPECT_EQ(symbols.functionAt(0xc100003f).value_or(KernelFunction{}).name, "__irq_entries");
  EXPECT_EQ(symbols.functionAt(0xc1000040).value_or(KernelFunction{}).size, 0x10U);
  EXPECT_FALSE(symbols.functionAt(0xc1000050));
  EXPECT_FALSE(symbols.functionAt(0x1000));
  EXPECT_FALSE(symbols.functionAt(0xf8000000));
  EXPECT_EQ(symbols.addressOf("table"), 0xc1000050);
  EXPECT_EQ(symbols.addressOf("in_module"), 0xf7000000);
  EXPECT_THAT([] { Symbols("nonsense\n"); }, failsWith("has the line 'nonsense'"));
}

TEST(KernelImage, HoldsTheCodeThatRanAndTheNamesOfTheRest) {
  for (const Arch* arch : allArchs()) {
    const std::vector<ImageFunction> functions{{{"ran", 0xc1000ffe, 3}, {1, 2, 3, 4}},
                                               {{"named", 0xc2000000, 8}}};
    const ElfImage image("[kernel]", makeCodeImage(*arch, functions));
    EXPECT_EQ(&image.arch(), arch);
    EXPECT_THAT(image.bytesFrom(0xc1000fff), ::testing::ElementsAre(2, 3));
    EXPECT_TRUE(image.bytesFrom(0xc2000000).empty());
    EXPECT_EQ(image.findFunction(0xc2000007)->name, "named");
    EXPECT_EQ(image.findFunction(0xc2000008), nullptr);
  }
}

}  // namespace
}  // namespace unwindcheck::kernel
