#include "judge/tally.hpp"

#include "judge/signal_note.hpp"
#include "recording/live_answers.hpp"

namespace unwindcheck {
namespace {

// Where no baseline can pin samples, a few examples serve, and memory stays flat.
constexpr std::uint64_t kExamples = 16;

}  // namespace

std::size_t FunctionIndex::find(const Arch& arch, const Entry& entry, std::size_t chain, std::size_t number) {
  const Frame* caller = number == 0 ? nullptr : &entry.truth.chains[chain].frame(number);
  const Address pc = caller == nullptr ? entry.sample.registers[arch.pc] : caller->pc;
  const bool followsCall = caller != nullptr && caller->kind == FrameKind::call;
  const auto [known, isNew] = byAddress_[entry.layout].try_emplace(followsCall ? pc - 1 : pc);
  if (isNew) {
    const Layout& layout = layouts_[entry.layout];
    const Place place = caller == nullptr ? layout.placeOf(pc) : layout.placeOf(*caller);
    const auto [named, isNewName] = byName_.try_emplace(place.function, names_.size());
    if (isNewName) names_.push_back(escapeFunction(place.function));
    known->second = named->second;
  }
  return known->second;
}

void Tally::add(std::uint64_t sample, const Entry& entry, const Judgement& judgement, std::string_view detail,
                std::string_view orderDetail) {
  ++run_.verdicts[judgement.verdict];
  if (entry.truth.chains.size() > 1) ++run_.betweenChains;
  for (const Fault& fault : judgement.faults) {
    const std::size_t function =
        functions_.find(*run_.arch, entry, judgement.chain, std::max(fault.frame, 1U) - 1);
    const std::size_t key =
        function << 16 | static_cast<std::size_t>(fault.verdict) << 8 | static_cast<std::size_t>(fault.cause);
    auto& [finding, lastSample, namesSignalFrame] = groups_[key];
    if (finding.samples == 0) {
      finding.id = {escapeName(run_.backend.name), run_.arch,     escapeName(run_.caseName),
                    functions_.names()[function],  fault.verdict, fault.cause,
                    std::string(run_.hostInIds())};
      if (!hasRightPcs(fault.verdict)) finding.detail = detail;
      if (fault.verdict == Verdict::orderDependent) finding.detail = orderDetail;
    }
    if (const auto trampoline = namesSignalFrame || info_.tracer == kKernelTracer
                                    ? std::nullopt
                                    : trampolineOfFault(*run_.arch, entry, judgement.chain, fault)) {
      finding.detail += (finding.detail.empty() ? "" : "; ") +
                        describeSignalFrame(info_, layouts_[entry.layout], *trampoline);
      namesSignalFrame = true;
    }
    if (finding.samples == 0 || lastSample != sample) ++finding.samples;
    lastSample = sample;
    finding.registers |= fault.registers;
    if (run_.pinned || finding.samples <= kExamples)
      finding.failures[{fault.frame, fault.registers}].add(sample);
  }
}

Run Tally::finish() && {
  std::map<std::string, Finding*> byId;
  for (auto& [key, group] : groups_) byId[group.finding.id.text()] = &group.finding;
  run_.findings.reserve(byId.size());
  for (const auto& [id, finding] : byId) run_.findings.push_back(std::move(*finding));
  return std::move(run_);
}

}  // namespace unwindcheck
