#include "cfi/coverage.hpp"

#include <algorithm>

#include "cfi/diagnosis.hpp"

namespace unwindcheck {
namespace {

class Trial {
 public:
  explicit Trial(const Recording& recording) : recording_(recording), layouts_(recording.loadLayouts()) {
    Diagnoser faithful = readerWith(survey_);
    for (EntryReader reader(recording); const Entry* entry = reader.next();)
      exact_.push_back(entry->truth.chains.size() == 1 && isExact(faithful, *entry));
  }

  std::optional<Witness> witnessOf(cfi::Feature feature) const {
    if (!survey_.met().contains(feature)) return {};
    cfi::Misreading misreading(feature);
    Diagnoser faulty = readerWith(misreading);
    EntryReader reader(recording_);
    for (std::uint64_t index = 0; const Entry* entry = reader.next(); ++index) {
      if (exact_[index] && !isExact(faulty, *entry)) return Witness{recording_.info().name, index};
    }
    return {};
  }

 private:
  Diagnoser readerWith(cfi::Misreading& misreading) const {
    return {recording_.arch(), recording_.info().signatureMask, layouts_, &misreading};
  }

  static bool isExact(Diagnoser& reader, const Entry& entry) {
    const Chain& chain = entry.truth.chains[0];
    return reader.diagnose(entry.layout, entry.sample, chain).firstLoss(chain) == Cause::unwinder;
  }

  const Recording& recording_;
  std::vector<Layout> layouts_;
  cfi::Misreading survey_;
  // By sample.
  std::vector<bool> exact_;
};

}  // namespace

Coverage::Coverage(const Arch& arch) : arch_(&arch) {
  for (cfi::NamedFeature& feature : cfi::featuresOf(arch)) items_.push_back({std::move(feature), {}});
}

void Coverage::add(const Recording& recording) {
  if (std::ranges::all_of(items_, [](const Item& item) { return item.witness.has_value(); })) return;
  const Trial trial(recording);
  for (Item& item : items_) {
    if (!item.witness) item.witness = trial.witnessOf(item.feature);
  }
}

}  // namespace unwindcheck
