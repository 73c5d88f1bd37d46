// The frame-pointer backend, through `check`, on the two prologues of the BPF JIT.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "recording/reader.hpp"
#include "recording/writer.hpp"
#include "support/install_layout.hpp"
#include "support/testing.hpp"

namespace unwindcheck {
namespace {

using Json = nlohmann::json;

struct JitTest : ::testing::TestWithParam<const Arch*> {
  // Checks the samples taken while `helper`, which the generated code calls, has its frame record. Every
  // function in their chains has made one, so only the generated code can stop the walk.
  Json checkBelowGeneratedCode(std::string_view name) const {
    const Arch& arch = *GetParam();
    const Recording source(shareDirectory() /
                           fmt::format("golden/recordings/jit/{}.{}.ucr", name, arch.name));
    const Layout layout = source.loadLayouts().at(0);
    RecordingWriter writer(arch);
    for (const Module& module : layout.modules) writer.addImage(module.image->bytes());
    EntryReader reader(source);
    while (const Entry* entry = reader.next()) {
      const Registers& registers = entry->sample.registers;
      if (layout.placeOf(registers[arch.pc]).function == "helper" &&
          registers[arch.framePointer] < entry->truth.chains[0].frame(1).sp) {
        writer.add(*entry);
      }
    }
    RecordingInfo info = source.info();
    writer.save(info, folder / "excerpt.ucr");
    runTool(
        {"check", folder / "excerpt.ucr", "--backend", "frame-pointer", "--json", folder / "report.json"});
    return Json::parse(readFile(folder / "report.json"));
  }

  ScratchDirectory folder;
};

TEST_P(JitTest, FramePointersLoseTheCallerOfTheOldPrologue) {
  const Json report = checkBelowGeneratedCode("old_bpf_prologue");
  EXPECT_GT(report["runs"][0]["samples"], 0);
  EXPECT_EQ(report["runs"][0]["pcsRight"], 0);
  std::set<std::string> blamed;
  for (const Json& finding : report["findings"]) {
    if (finding["status"] != "fixed") blamed.insert(finding["function"].get<std::string>());
  }
  EXPECT_THAT(blamed, ::testing::ElementsAre("[anonymous]"));
}

TEST_P(JitTest, FramePointersWalkThroughTheRepairedPrologue) {
  const Json run = checkBelowGeneratedCode("repaired_bpf_prologue")["runs"][0];
  EXPECT_GT(run["samples"], 0);
  EXPECT_EQ(run["verdicts"]["exact"], run["samples"]);
}

INSTANTIATE_TEST_SUITE_P(EveryArch, JitTest, ::testing::ValuesIn(allArchs().begin(), allArchs().end()),
                         [](const auto& test) { return std::string(test.param->name); });

}  // namespace
}  // namespace unwindcheck
