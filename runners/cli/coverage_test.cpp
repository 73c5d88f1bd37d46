// `coverage` as a user runs it, and the case whose table is wrong on purpose.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "recording/reader.hpp"
#include "recording/writer.hpp"
#include "support/install_layout.hpp"
#include "support/testing.hpp"

namespace unwindcheck {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using Json = nlohmann::json;
using Words = std::vector<std::string>;

Path committed(std::string_view name, std::string_view arch = "x86_64") {
  return shareDirectory() / fmt::format("golden/recordings/{}.{}.ucr", name, arch);
}

struct CoverageTest : ::testing::Test {
  // "ARCH GROUP: NAME" for each feature that has no witness.
  Words gapsOf(Words arguments) {
    arguments.insert(arguments.begin(), {"coverage", "--json", json});
    result = runTool(arguments);
    const Json report = Json::parse(readFile(json));
    EXPECT_THAT(report["features"], Not(IsEmpty()));
    Words gaps;
    for (const Json& feature : report["features"]) {
      if (!feature["witness"].is_null()) continue;
      gaps.push_back(fmt::format("{} {}: {}", feature["arch"].get<std::string>(),
                                 feature["group"].get<std::string>(), feature["name"].get<std::string>()));
    }
    return gaps;
  }

  // A copy of a recording with only the samples in the callees of _start that `keep` accepts.
  Path excerpt(const Path& path, bool (*keep)(const std::string& place)) {
    const Recording source(path);
    const std::vector<Layout> layouts = source.loadLayouts();
    RecordingWriter writer(source.arch());
    for (const Module& module : layouts.at(0).modules) writer.addImage(module.image->bytes());
    for (EntryReader reader(source); const Entry* entry = reader.next();) {
      if (keep(layouts[0].placeOf(entry->sample.registers[source.arch().pc]).describe()) &&
          entry->truth.chains[0].callers.size() == 1) {
        writer.add(*entry);
      }
    }
    RecordingInfo info = source.info();
    writer.save(info, folder / "an excerpt.ucr");
    return folder / "an excerpt.ucr";
  }

  ScratchDirectory folder;
  Path json = folder / "the report.json";
  CommandResult result;
};

TEST_F(CoverageTest, TheCommittedCorpusMakesEveryFeatureLoadBearing) {
  EXPECT_THAT(gapsOf({shareDirectory() / "golden/recordings"}), IsEmpty());
  for (const Arch* arch : allArchs()) EXPECT_THAT(result.output, HasSubstr(std::string(arch->name)));
  EXPECT_THAT(result.output, HasSubstr("Everything is covered."));
}

TEST_F(CoverageTest, AFeatureDropsOutWithTheSamplesThatDependOnIt) {
  const Path whole = committed("cfi/stack_and_branches");
  EXPECT_THAT(gapsOf({whole}), Not(Contains("x86_64 operators: rot")));

  // The operator is still in the table.
  const Words gaps = gapsOf({excerpt(whole, [](const std::string& place) {
    return !place.starts_with("op_rot") && !place.starts_with("shallow_stack");
  })});
  EXPECT_THAT(gaps, Contains("x86_64 operators: rot"));
  EXPECT_THAT(gaps, Not(Contains("x86_64 operators: swap")));
  EXPECT_THAT(result.output, HasSubstr(" rot "));
}

TEST_F(CoverageTest, AFeatureThatIsReadButChangesNothingIsNotCovered) {
  // Each CIE has a DW_CFA_same_value that says what holds anyway.
  EXPECT_THAT(gapsOf({committed("cfi/arithmetic")}), Contains("x86_64 instructions: same_value"));
  EXPECT_THAT(gapsOf({committed("cfi/states")}), Not(Contains("x86_64 instructions: same_value")));
}

TEST_F(CoverageTest, TakesOneArchitecture) {
  gapsOf({committed("cfi/states"), committed("cfi/states", "aarch64"), "--arch", "arm64"});
  EXPECT_THAT(result.output, HasSubstr("aarch64"));
  EXPECT_THAT(result.output, Not(HasSubstr("x86_64")));
}

TEST_F(CoverageTest, RefusesBadInput) {
  expectRefusal(runTool({"coverage", "--arch", "vax"}), "vax");
  expectRefusal(runTool({"coverage", folder.path()}), "holds no recording");
}

TEST_F(CoverageTest, ATableWrongForFiveInstructionsIsBlamedForExactlyThose) {
  for (const Arch* arch : allArchs()) {
    for (const char* backend : {"reference", "libunwind", "libdw"}) {
      SCOPED_TRACE(fmt::format("{} on {}", backend, arch->name));
      runTool({"check", committed("cfi/wrong_on_purpose", arch->name), "--backend", backend, "--json", json});
      const Json report = Json::parse(readFile(json));
      std::map<std::string, int> samplesByCause;
      for (const Json& finding : report["findings"]) {
        if (finding["view"] != "exact" || finding["status"] == "fixed") continue;
        if (finding["function"] == "misdescribed")
          samplesByCause[finding["cause"]] += finding["samples"].get<int>();
        else
          EXPECT_NE(finding["cause"], "table-wrong");
      }
      EXPECT_THAT(samplesByCause, ElementsAre(std::pair<const std::string, int>("table-wrong", 5)));
    }
  }
}

}  // namespace
}  // namespace unwindcheck
