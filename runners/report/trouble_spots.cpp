#include "report/trouble_spots.hpp"

#include <set>

namespace unwindcheck {
namespace {

class Ranking {
 public:
  void add(const Finding& finding, std::string_view function) {
    const FindingId& id = finding.id;
    auto& [spot, functions] = groups_[{id.arch->name, function, finding.registers, id.verdict, id.cause}];
    if (spot.example == nullptr || spot.example->samples < finding.samples) spot.example = &finding;
    spot.samples += finding.samples;
    functions.insert(id.function);
    spot.functions = functions.size();
  }

  void appendLargest(std::size_t count, std::vector<TroubleSpot>& spots) const {
    std::multimap<std::uint64_t, TroubleSpot, std::greater<>> bySize;
    for (const auto& [key, group] : groups_) bySize.emplace(group.first.samples, group.first);
    for (auto spot = bySize.begin(); spot != bySize.end() && count > 0; ++spot, --count)
      spots.push_back(spot->second);
  }

 private:
  using Key = std::tuple<std::string_view, std::string_view, RegisterSet, Verdict, Cause>;
  std::map<Key, std::pair<TroubleSpot, std::set<std::string_view>>> groups_;
};

}  // namespace

std::vector<TroubleSpot> troubleSpots(const Results& results, std::string_view backend) {
  Ranking ofPcs;
  Ranking ofRegisters;
  for (const Run& run : results.runs) {
    if (run.label() != backend) continue;
    for (const Finding& finding : run.findings) {
      if (hasRightPcs(finding.id.verdict)) {
        ofRegisters.add(finding, "");
      } else {
        ofPcs.add(finding, finding.id.function);
      }
    }
  }
  std::vector<TroubleSpot> spots;
  ofPcs.appendLargest(2, spots);
  ofRegisters.appendLargest(1, spots);
  return spots;
}

}  // namespace unwindcheck
