#include "trace/assembler.hpp"

#include "recording/sample_codec.hpp"
#include "recording/writer.hpp"
#include "support/text.hpp"
#include "trace/declared_chains.hpp"
#include "trace/frame_table.hpp"

namespace unwindcheck {
namespace {

std::vector<std::string> describeLeftOut(const Job& job) {
  const TraceCounts& counts = job.counts;
  std::vector<std::string> sentences;
  const auto add = [&](std::uint64_t count, const std::string& what) {
    if (count > 0) sentences.push_back(withCommas(count) + " " + what);
  };
  add(counts.repeats, "repeats of an instruction in the same calling context");
  add(counts.overContextLimit,
      fmt::format("runs of instructions that already had {} contexts (--max-contexts)",
                  job.limits.contextsPerInstruction));
  add(counts.overSampleLimit,
      fmt::format("instructions after the first {} samples (--max-samples)", withCommas(job.limits.samples)));
  add(counts.childProcesses, "child processes");
  if (counts.inExec) sentences.emplace_back("the program that execve started");
  if (counts.stoppedEarly) sentences.emplace_back("the rest of the run (--stop-after)");
  return sentences;
}

class Assembler {
 public:
  explicit Assembler(RecordingInfo& info) : info_(info), writer_(*info.arch) {}

  // The first pass: all but the samples, whose chains depend on later records.
  void learn(SpoolRecord kind, WireReader& content) {
    if (kind == SpoolRecord::image) return addImage(content);
    if (kind == SpoolRecord::layout) return addLayout(content);
    frames_.learn(kind, content);
  }

  void addSample(WireReader& content) {
    const auto header = content.fixed<SpooledSample>();
    entry_.thread = header.thread;
    entry_.step = header.step;
    entry_.layout = header.layout;
    decodeSample(content, entry_.sample);
    frames_.fillTruth(header, entry_.truth);
    declared_.check(*info_.arch, layouts_.at(entry_.layout), entry_);
    writer_.add(entry_);
  }

  void save(bool isWholeRun, const Path& output) {
    if (isWholeRun) declared_.requireAllReached();
    writer_.save(info_, output);
  }

 private:
  void addImage(WireReader& content) {
    const std::string& name = info_.images.emplace_back(content.text());
    writer_.addImage(content.rest());
    images_.push_back(
        std::make_shared<const ElfImage>(name, Bytes(content.rest().begin(), content.rest().end())));
    declared_.add(*images_.back());
  }

  void addLayout(WireReader& content) {
    auto& loadedImages = info_.layouts.emplace_back();
    Layout& layout = layouts_.emplace_back();
    while (!content.atEnd()) {
      loadedImages.push_back({content.number(), content.number()});
      layout.modules.push_back({images_.at(loadedImages.back().image), loadedImages.back().bias});
    }
  }

  RecordingInfo& info_;
  RecordingWriter writer_;
  std::vector<std::shared_ptr<const ElfImage>> images_;
  std::vector<Layout> layouts_;
  FrameTable frames_;
  DeclaredChains declared_;
  Entry entry_;
};

}  // namespace

void assembleRecording(Spool& spool, RecordingInfo& info, const Path& output) {
  const Job& job = spool.job();
  const TraceCounts& counts = job.counts;
  info.instructions = counts.instructions;
  info.threads = counts.threads;
  info.returnsChecked = counts.returnsChecked;
  info.leftOut = describeLeftOut(job);

  Assembler assembler(info);
  spool.forEach([&](SpoolRecord kind, WireReader& content) { assembler.learn(kind, content); });
  spool.forEach([&](SpoolRecord kind, WireReader& content) {
    if (kind == SpoolRecord::sample) assembler.addSample(content);
  });
  assembler.save(!counts.stoppedEarly && counts.overSampleLimit == 0, output);
}

}  // namespace unwindcheck
