#include "manners/manners.hpp"

namespace unwindcheck {
namespace {

// A program, and its samples that have the most frames.
struct Material {
  explicit Material(const Recording& recording) : layout(recording.loadLayouts().at(0)) {
    std::size_t deepest = 0;
    EntryReader reader(recording);
    while (const Entry* entry = reader.next()) {
      const std::size_t depth = entry->truth.chains.front().callers.size();
      if (depth > deepest) samples.clear();
      deepest = std::max(deepest, depth);
      if (depth == deepest && samples.size() < kSamples) samples.push_back(entry->sample);
    }
  }

  static constexpr std::size_t kSamples = 8;

  Layout layout;
  std::vector<Sample> samples;
};

// Each trial has a process of its own, and needs only what those before it have shown.
class Trials {
 public:
  Trials(const std::vector<std::string>& command, const Recording& one, const Recording& other,
         const BackendOptions& options)
      : command_(command),
        target_{&one.arch(), one.info().signatureMask},
        options_(options),
        one_(one),
        other_(other) {}

  BackendIdentity run() {
    start("exit at end of input").end();
    BackendIdentity identity = talk_->identity();
    tryMessagesThatGetNoAnswer();
    tryAnswers();
    tryFrameLimit();
    tryNewLayout();
    tryDroppingCaches();
    return identity;
  }

 private:
  Conversation& start(std::string_view topic) {
    talk_.emplace(command_, target_, options_).turnTo(topic);
    return *talk_;
  }

  void tryMessagesThatGetNoAnswer() {
    start("layouts").sendLayout(one_.layout);
    talk_->end();
    start("drop caches").sendLayout(one_.layout);
    talk_->sendDropCaches();
    talk_->end();
  }

  void tryAnswers() {
    start("answers").sendLayout(one_.layout);
    cold_ = talk_->ask(one_.samples.front());
    const std::vector<Unwound> answers = talk_->ask(one_.samples);
    for (std::size_t i = 0; i < answers.size(); ++i) requireFrame0(one_.samples[i], answers[i]);
    talk_->end();
  }

  void requireFrame0(const Sample& sample, const Unwound& answer) {
    if (answer.crashed) return;
    const Address pc = sample.registers[target_.arch->pc];
    if (!answer.frames.empty() && answer.frames.front().pc == pc) return;
    talk_->turnTo("frame 0");
    throw talk_->mistake(fmt::format(
        "an answer {}; start with the sample itself, whose PC is {:#x}",
        answer.frames.empty() ? "has no frame" : fmt::format("starts at {:#x}", answer.frames.front().pc),
        pc));
  }

  void tryFrameLimit() {
    start("frame limit").sendLayout(one_.layout);
    const Unwound answer = talk_->ask(one_.samples.front(), 1);
    if (answer.frames.size() > 1)
      throw talk_->mistake(
          fmt::format("it gave {} frames for a limit of 1; frame 0 counts", answer.frames.size()));
    if (cold_.frames.size() > 1 && !answer.cutOff)
      throw talk_->mistake("it left out frames beyond the limit, and did not say so; give the ending 1");
  }

  void tryNewLayout() {
    start("layouts").sendLayout(other_.layout);
    talk_->ask(other_.samples);
    talk_->sendLayout(one_.layout);
    requireColdAnswer("after a second layout", "forget the earlier modules, and what was cached of them");
  }

  void tryDroppingCaches() {
    start("drop caches").sendLayout(one_.layout);
    talk_->ask(one_.samples);
    talk_->sendDropCaches();
    requireColdAnswer("after dropping its caches",
                      "keep the layout and the last sample, and forget all else");
  }

  void requireColdAnswer(std::string_view when, std::string_view cure) {
    if (talk_->ask(one_.samples.front()).frames != cold_.frames)
      throw talk_->mistake(fmt::format("{} it answers otherwise than a new process; {}", when, cure));
  }

  const std::vector<std::string>& command_;
  Target target_;
  BackendOptions options_;
  Material one_;
  Material other_;
  std::optional<Conversation> talk_;
  // What a new process answers to the first sample of `one_`.
  Unwound cold_;
};

}  // namespace

BackendIdentity examineManners(const std::vector<std::string>& command, const Recording& one,
                               const Recording& other, const BackendOptions& options) {
  return Trials(command, one, other, options).run();
}

}  // namespace unwindcheck
