#include "recording/writer.hpp"

#include "recording/sample_codec.hpp"
#include "recording/truth_codec.hpp"

namespace unwindcheck {
namespace {

// Each block starts from nothing, so blocks can be read apart and in any order.
constexpr std::uint64_t kSamplesPerBlock = 32768;
constexpr std::size_t kBytesPerBlock = std::size_t{64} << 20;

}  // namespace

void RecordingWriter::addImage(ByteView bytes) { chunks_.add(ChunkKind::image, bytes); }

void RecordingWriter::add(const Entry& entry) {
  block_.number(entry.thread);
  block_.difference(entry.step, std::exchange(previous_.step, entry.step));
  block_.number(entry.layout);
  encodeSample(arch_, entry.sample, previous_.sample, block_);
  encodeTruth(arch_, entry.truth, previous_.truth, block_);
  if (entry.truth.chains.size() > 1) ++betweenChains_;
  if (++samples_ % kSamplesPerBlock == 0 || block_.size() >= kBytesPerBlock) endBlock();
}

void RecordingWriter::endBlock() {
  if (block_.size() > 0) chunks_.add(ChunkKind::samples, block_.bytes());
  block_.clear();
  previous_ = {};
}

void RecordingWriter::save(RecordingInfo& info, const Path& path) {
  endBlock();
  info.arch = &arch_;
  info.samples = samples_;
  info.betweenChains = betweenChains_;
  chunks_.add(ChunkKind::info, asBytes(toJson(info)));
  writeFileAtomically(path, chunks_.finish());
}

}  // namespace unwindcheck
