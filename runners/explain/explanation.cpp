#include "explain/explanation.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "explain/chain_table.hpp"
#include "explain/step_text.hpp"
#include "judge/failures.hpp"
#include "judge/signal_note.hpp"
#include "recording/live_answers.hpp"
#include "recording/perf_window.hpp"
#include "support/wording.hpp"

namespace unwindcheck {
namespace {

// The frame out of which the bad step was taken.
std::size_t originOf(const Fault& fault) { return std::max(fault.frame, 1U) - 1; }

// A hearing, and the words for how it came about.
struct Trial {
  const Hearing* hearing = nullptr;
  std::string circumstance;
};

// The first fault that `one` has and `other` lacks.
const Fault* firstOwnFault(const Hearing& one, const Hearing& other) {
  for (const Fault& fault : one.judgement.faults) {
    if (std::ranges::count(other.judgement.faults, fault) == 0) return &fault;
  }
  return nullptr;
}

class Explanation {
 public:
  Explanation(const Subject& subject, const Investigation& investigation,
              const std::optional<FindingId>& finding)
      : subject_(subject),
        investigation_(investigation),
        finding_(finding),
        backend_(printable(investigation.backend.name)),
        shown_{&investigation.inOrder, "in recorded order"} {
    if (!investigation.cold.failsLike(investigation.inOrder)) {
      other_ = {&investigation.cold, "with a cold cache"};
    } else if (investigation.priming) {
      other_ = {&investigation.priming->hearing, "after " + primingText()};
    }
    if (isAboutOrder() && other_.hearing != nullptr) {
      if (other_.hearing->judgement.verdict > judgement().verdict ||
          !firstOwnFault(hearing(), *other_.hearing))
        std::swap(shown_, other_);
      fault_ = firstOwnFault(hearing(), *other_.hearing);
    }
    golden_ = subject.goldenFrames(judgement().chain);
    if (fault_ == nullptr) fault_ = faultOfFinding();
    showsFinding_ = fault_ != nullptr;
    const auto worst = std::ranges::find(judgement().faults, judgement().verdict, &Fault::verdict);
    if (fault_ == nullptr && worst != judgement().faults.end()) fault_ = &*worst;
  }

  std::string text() const {
    std::string text = heading() + '\n' + chainTable(subject_, hearing(), backend_, focus()) + otherChains();
    if (fault_ != nullptr) text += '\n' + difference() + cause() + signalFrame();
    text += cache();
    if (fault_ != nullptr)
      text += '\n' + stepText(subject_, judgement().chain, originOf(*fault_), fault_->registers);
    return text;
  }

 private:
  const Hearing& hearing() const { return *shown_.hearing; }
  const Judgement& judgement() const { return hearing().judgement; }
  bool isKernel() const { return subject_.recording().info().tracer == kKernelTracer; }
  bool isAboutOrder() const { return finding_ && finding_->verdict == Verdict::orderDependent; }
  std::optional<std::size_t> focus() const {
    return fault_ != nullptr ? std::optional<std::size_t>(fault_->frame) : std::nullopt;
  }

  const Fault* faultOfFinding() const {
    if (!finding_) return nullptr;
    for (const Fault& fault : judgement().faults) {
      const std::string function =
          escapeFunction(subject_.layout().placeOf(golden_[originOf(fault)]).function);
      if (fault.verdict == finding_->verdict && fault.cause == finding_->cause &&
          function == finding_->function)
        return &fault;
    }
    return nullptr;
  }

  std::string primingText() const {
    const std::vector<std::uint64_t>& samples = investigation_.priming->samples;
    if (samples.size() > 1)
      return fmt::format("{} ({})", counted(samples.size(), "sample"),
                         shortened(fmt::to_string(fmt::join(samples, ", "))));
    std::string place;
    subject_.forEach(samples, [&](const Entry& entry) {
      place = subject_.layouts()[entry.layout].placeOf(entry.sample.registers[subject_.arch().pc]).describe();
    });
    return fmt::format("sample {} (at {})", samples[0], printable(place));
  }

  std::string heading() const {
    std::string text = fmt::format(
        "{} {} on sample {} of {} ({}): {}{}\n", backend_, printable(investigation_.backend.version),
        subject_.number(), printable(subject_.recording().info().name), subject_.arch().name,
        nameOf(judgement().verdict), other_.hearing != nullptr ? ' ' + shown_.circumstance : "");
    if (finding_ && !showsFinding_ && !isAboutOrder())
      text += "This answer does not have the finding's fault.\n";
    return text;
  }

  std::string otherChains() const {
    const std::size_t count = subject_.entry().truth.chains.size();
    if (count == 1) return "";
    std::string text = fmt::format(
        "\nControl is between {} chains here, and each is right. The one above fits the answer best. Also "
        "right:\n",
        count);
    for (std::size_t chain = 0; chain < count; ++chain) {
      if (chain == judgement().chain) continue;
      constexpr std::size_t kCallersShown = 4;
      const std::vector<Frame> frames = subject_.goldenFrames(chain);
      if (frames.size() == 1) text += "  no caller";
      for (std::size_t number = 1; number < frames.size() && number <= kCallersShown; ++number)
        text += fmt::format("  #{} {}", number, addressAndPlace(subject_.layout(), frames[number]));
      text += frames.size() > kCallersShown + 1 ? "  ...\n" : "\n";
    }
    return text;
  }

  std::string signalFrame() const {
    const auto trampoline = trampolineOfFault(subject_.arch(), subject_.entry(), judgement().chain, *fault_);
    if (!trampoline || isKernel()) return "";
    return fmt::format("Here {}.\n", printable(describeSignalFrame(subject_.recording().info(),
                                                                   subject_.layout(), *trampoline)));
  }

  std::string difference() const {
    const std::string detail = hearing().detail.empty() ? "" : fmt::format(" ({})", hearing().detail);
    const std::size_t number = fault_->frame;
    switch (fault_->verdict) {
      case Verdict::crash:
        return fmt::format("{} crashed{}. At which frame is not known; the first step is shown below.\n",
                           backend_, detail);
      case Verdict::timeout:
        return fmt::format(
            "{} did not answer in time{}. At which frame is not known; the first step is shown below.\n",
            backend_, detail);
      case Verdict::truncated:
        return fmt::format("Frame #{} is missing: {} stopped{}.\n", number, backend_, detail);
      case Verdict::overrun:
        return fmt::format("Frame #{} is one too many: the chain ends at #{}.\n", number, number - 1);
      case Verdict::wrongFrame:
        return fmt::format("Frame #{} is the first with a wrong PC.{}\n", number, originOfWrongPc());
      default:
        return registerDifferences();
    }
  }

  // Where the same word is to be found often tells what the unwinder did.
  std::string originOfWrongPc() const {
    const Arch& arch = subject_.arch();
    const Sample& sample = subject_.entry().sample;
    const Address pc = hearing().frames[fault_->frame].pc;
    std::vector<std::string> places;
    if (const auto twin = std::ranges::find(golden_, pc, &Frame::pc); twin != golden_.end())
      places.push_back(fmt::format("the PC of golden frame #{}", twin - golden_.begin()));
    for (const RegisterInfo& info : arch.registers) {
      if (info.dwarf != arch.pc && sample.registers[info.dwarf] == pc)
        places.push_back(fmt::format("in the sample's {}", info.name));
    }
    constexpr std::size_t kSlotsSearched = 256;
    const Address sp = golden_[originOf(*fault_)].sp;
    for (std::size_t offset = 0; offset < kSlotsSearched * arch.wordSize; offset += arch.wordSize) {
      const ByteView slot = sample.memory(sp + offset, arch.wordSize);
      if (slot.empty() || cfi::littleEndian(slot) != pc) continue;
      places.push_back(fmt::format("on the stack at {:#x}", sp + offset));
      break;
    }
    constexpr std::size_t kMostPlaces = 3;
    if (places.empty() || places.size() > kMostPlaces) return "";
    return fmt::format(" {:#x} is {}.", pc, fmt::join(places, ", and "));
  }

  std::string registerDifferences() const {
    const Arch& arch = subject_.arch();
    const std::size_t number = fault_->frame;
    std::string text = fmt::format("Frame #{} has the right PC, but:\n", number);
    for (const std::string_view name : registerNames(arch, fault_->registers)) {
      const RegisterSet bit = registerNamed(arch, name);
      const auto valueIn = [&](const Frame& frame) {
        return bit == kSpBit ? frame.sp : frame.saved[std::countr_zero(bit)];
      };
      const Frame& answered = hearing().frames[number];
      text += fmt::format("  {:4} is {:#x}; {} ", name, valueIn(golden_[number]), backend_);
      if ((answered.known & bit) == 0) {
        text += "lacks it\n";
        continue;
      }
      const bool unchanged = number > 0 && valueIn(answered) == valueIn(golden_[number - 1]);
      text += fmt::format("has {:#x}{}\n", valueIn(answered),
                          unchanged ? fmt::format(", its value in #{}", number - 1) : "");
    }
    return text;
  }

  std::string cause() const {
    if (isKernel()) return kernelCause();
    const Cause cause = isAboutOrder() && showsFinding_ ? finding_->cause : fault_->cause;
    if (cause != fault_->cause) {
      return fmt::format(
          "Cause: {}. An answer must not depend on earlier samples. This fault by itself has the cause {}.\n",
          nameOf(cause), nameOf(fault_->cause));
    }
    return fmt::format("Cause: {}. {}\n", nameOf(cause), causeSentence()) + earlierLoss();
  }

  std::string kernelCause() const {
    const bool isDetailShown = fault_->verdict == Verdict::truncated || neverAnswered(fault_->verdict);
    return fmt::format(
        "{}Cause: {}. {}\n", isDetailShown ? "" : fmt::format("The chain is {}.\n", hearing().detail),
        nameOf(fault_->cause),
        fault_->cause == Cause::sample
            ? "The registers are those after this instruction; with those before it, the chain is right."
            : "The kernel's tables count as a part of its unwinder.");
  }

  // The diagnosis behind a cause covers one step or register, and not all of the chain.
  std::string causeSentence() const {
    if (fault_->cause != Cause::unwinder || !neverAnswered(fault_->verdict))
      return std::string(sentenceOf(fault_->cause));
    return "The tables and the sample suffice for the first step.";
  }

  // The step at which an answer goes wrong need not be the one at which the tables do.
  std::string earlierLoss() const {
    if (fault_->cause == Cause::unwinder) return "";
    const Entry& entry = subject_.entry();
    Diagnoser diagnoser(subject_.arch(), subject_.recording().info().signatureMask, subject_.layouts());
    const Sample seen = investigation_.backend.seesPerfWindow
                            ? throughPerfWindow(subject_.arch(), entry.sample)
                            : entry.sample;
    const Diagnosis& diagnosis =
        diagnoser.diagnose(entry.layout, seen, entry.truth.chains[judgement().chain]);
    for (std::size_t number = 1; number < fault_->frame; ++number) {
      std::vector<std::string_view> lost =
          registerNames(subject_.arch(), golden_[number].known & ~diagnosis.recoverable(number));
      if (diagnosis.ofStep(number - 1) != Cause::unwinder) lost.insert(lost.begin(), "pc");
      if (lost.empty()) continue;
      return fmt::format("Already the step out of #{}, {}, does not give {} by the tables.\n", number - 1,
                         addressAndPlace(subject_.layout(), golden_[number - 1]), fmt::join(lost, ", "));
    }
    return "";
  }

  std::string cache() const {
    if (other_.hearing == nullptr) {
      if (isAboutOrder()) {
        return "\nNeither a cold cache nor the other orders that were tried change the faults.\n";
      }
      if (fault_ == nullptr) return "";
      return investigation_.cold.frames == hearing().frames
                 ? "A cold cache gives the same answer.\n"
                 : "A cold cache gives another answer with the same faults.\n";
    }
    std::string text = fmt::format("\nThe answer depends on what {} was asked before. It is {} {}:\n",
                                   backend_, nameOf(other_.hearing->judgement.verdict), other_.circumstance);
    text += chainTable(subject_, *other_.hearing, backend_, focus());
    if (investigation_.cold.failsLike(investigation_.inOrder)) return text;
    if (!investigation_.priming)
      return text + "No sample comes before this one, so the backend is not deterministic.\n";
    return text + fmt::format("To ask about {} first is enough to make it {}.\n", primingText(),
                              nameOf(investigation_.inOrder.judgement.verdict));
  }

  const Subject& subject_;
  const Investigation& investigation_;
  const std::optional<FindingId>& finding_;
  std::string backend_;
  Trial shown_;
  // One with other faults, if any.
  Trial other_;
  std::vector<Frame> golden_;
  // Null when the answer is exact.
  const Fault* fault_ = nullptr;
  bool showsFinding_ = false;
};

}  // namespace

std::string explanationText(const Subject& subject, const Investigation& investigation,
                            const std::optional<FindingId>& finding) {
  return Explanation(subject, investigation, finding).text();
}

std::string explainSample(const BackendSpec& backend, const Path& recording, std::uint64_t sample,
                          const std::optional<FindingId>& finding, BackendOptions options) {
  const Subject subject(recording, sample);
  const bool suspectOrder = finding && finding->verdict == Verdict::orderDependent;
  return explanationText(subject, investigate(backend, subject, options, suspectOrder), finding);
}

}  // namespace unwindcheck
