// What the tests of the kernel's backends read from a check.
#pragma once

#include <nlohmann/json.hpp>

#include "support/testing.hpp"

namespace unwindcheck::kernel {

class TestReport {
 public:
  explicit TestReport(std::vector<std::string> arguments) {
    const ScratchDirectory scratch;
    arguments.insert(arguments.begin(), {"check", "--json", scratch / "report.json"});
    result_ = runTool(arguments);
    if (!exists(scratch / "report.json")) throw Error("the check could not be made: {}", result_.errors);
    json_ = nlohmann::json::parse(readFile(scratch / "report.json"));
  }

  const CommandResult& result() const { return result_; }

  // As "FUNCTION:VERDICT:CAUSE FAILURES DETAIL".
  std::vector<std::string> newFindings(std::string_view backend, std::string_view caseName) const {
    std::vector<std::string> findings;
    for (const nlohmann::json& finding : json_.at("findings")) {
      if (finding.at("backend") != backend || finding.at("case") != caseName || finding.at("status") != "new")
        continue;
      const auto text = [&](const char* key) { return finding.value(key, ""); };
      findings.push_back(fmt::format("{}:{}:{} {} {}", text("function"), text("verdict"), text("cause"),
                                     text("failures"), text("detail")));
    }
    return findings;
  }

  // Of the runs whose case starts so.
  std::uint64_t samples(std::string_view backend, std::string_view casePrefix,
                        const char* verdict = nullptr) const {
    std::uint64_t count = 0;
    for (const nlohmann::json& run : json_.at("runs")) {
      if (run.at("backend") != backend || !run.at("case").get<std::string>().starts_with(casePrefix))
        continue;
      count +=
          verdict != nullptr ? run.at("verdicts").value(verdict, 0U) : run.at("samples").get<std::uint64_t>();
    }
    return count;
  }

 private:
  CommandResult result_;
  nlohmann::json json_;
};

}  // namespace unwindcheck::kernel
