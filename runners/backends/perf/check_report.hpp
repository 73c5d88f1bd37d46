// What the tests of the perf backends share.
#pragma once

#include <nlohmann/json.hpp>

#include "support/testing.hpp"

namespace unwindcheck {

// A run of `check`.
class CheckReport {
 public:
  explicit CheckReport(std::vector<std::string> options) {
    const ScratchDirectory scratch;
    options.insert(options.begin(), {"check", "--json", scratch / "report.json"});
    const CommandResult result = runTool(options);
    if (result.status.code > 1) throw Error("the check could not be made: {}", result.errors);
    isRed_ = result.status.code == 1;
    json_ = nlohmann::json::parse(readFile(scratch / "report.json"));
  }

  bool isRed() const { return isRed_; }
  const nlohmann::json& findings() const { return json_["findings"]; }
  const nlohmann::json& firstRun() const { return json_["runs"].at(0); }

  // Of all samples.
  double shareOf(const std::string& verdict) const {
    double some = 0;
    double all = 0;
    for (const nlohmann::json& run : json_["runs"]) {
      some += run["verdicts"].value(verdict, 0.0);
      all += run["samples"].get<double>();
    }
    return some / all;
  }

 private:
  bool isRed_ = false;
  nlohmann::json json_;
};

}  // namespace unwindcheck
