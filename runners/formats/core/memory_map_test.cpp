#include "formats/core/memory_map.hpp"

#include "support/testing.hpp"

namespace unwindcheck {
namespace {

using ::testing::ElementsAre;

struct MemoryMapTest : ::testing::Test {
  MemoryFile file{Bytes(0x4000, 0xf1)};
  AddressSpace space{{{.name = "program", .path = file.path(), .mappings = {{0x10000, 0x3000, 0x1000}}}}};
};

TEST_F(MemoryMapTest, AStackInsideAFileSplitsItsMapping) {
  const Sample sample{.regions = {{.start = 0x11800, .bytes = {1, 2}}}};
  const std::vector<Area> areas = memoryMap(space, sample);
  ASSERT_THAT(areas, ElementsAre(Area{0x10000, 0x11000, false, 0, 0x1000}, Area{0x11000, 0x12000},
                                 Area{0x12000, 0x13000, false, 0, 0x3000}));
  const Bytes page = contentOf(areas[1], space, sample);
  EXPECT_THAT(Bytes(&page[0x7ff], &page[0x803]), ElementsAre(0xf1, 1, 2, 0xf1));
}

TEST_F(MemoryMapTest, RegionsThatShareAPageAreOneAreaWithZerosBetween) {
  const Sample sample{.regions = {{RegionKind::stack, 0x21001, {3}}, {RegionKind::code, 0x20fff, {1, 2}}}};
  const Area area = memoryMap(space, sample).back();
  ASSERT_EQ(area, (Area{0x20000, 0x22000, true}));
  const Bytes pages = contentOf(area, space, sample);
  EXPECT_THAT(Bytes(&pages[0xffe], &pages[0x1003]), ElementsAre(0, 1, 2, 3, 0));
}

}  // namespace
}  // namespace unwindcheck
