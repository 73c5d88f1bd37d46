#include "recording/reader.hpp"

#include "recording/sample_codec.hpp"
#include "recording/truth_codec.hpp"

namespace unwindcheck {

Recording::Recording(Path path) : path_(std::move(path)), file_(path_) {
  try {
    for (const Chunk& chunk : splitIntoChunks(file_.bytes())) {
      if (chunk.kind == ChunkKind::info) {
        info_ = infoFromJson(asText(chunk.unpack()));
      } else if (chunk.kind == ChunkKind::image) {
        images_.push_back(chunk);
      } else if (chunk.kind == ChunkKind::samples) {
        blocks_.push_back(chunk);
      } else {
        throw Error("it has a chunk of unknown kind {}", static_cast<unsigned>(chunk.kind));
      }
    }
    if (info_.arch == nullptr || info_.images.size() != images_.size())
      throw Error("a part of it is missing");
  } catch (const Error& error) {
    throw unreadable(error);
  }
}

Error Recording::unreadable(const Error& cause) const {
  return Error("cannot read {}: {}; get an intact copy or make it with `unwindcheck record`", path_.string(),
               cause.what());
}

std::vector<Layout> Recording::loadLayouts() const try {
  std::vector<std::shared_ptr<const ElfImage>> images;
  for (std::size_t i = 0; i < images_.size(); ++i) {
    images.push_back(std::make_shared<const ElfImage>(info_.images[i], images_[i].unpack()));
    if (&images.back()->arch() != info_.arch) throw Error("{} is for another architecture", info_.images[i]);
  }
  std::vector<Layout> layouts;
  for (const auto& loadedImages : info_.layouts) {
    Layout& layout = layouts.emplace_back();
    for (const RecordingInfo::LoadedImage& loaded : loadedImages) {
      if (loaded.image >= images.size()) throw Error("a layout names a missing image");
      layout.modules.push_back({images[loaded.image], loaded.bias});
    }
  }
  return layouts;
} catch (const Error& error) {
  throw unreadable(error);
}

const Entry* EntryReader::next() try {
  while (in_.atEnd()) {
    if (nextBlock_ == endBlock_) return nullptr;
    block_ = recording_.blocks_.at(nextBlock_++).unpack();
    in_ = WireReader(block_);
    entry_ = {};
  }
  entry_.thread = in_.number();
  entry_.step = in_.difference(entry_.step);
  const std::uint64_t layout = in_.number();
  if (layout >= recording_.info_.layouts.size()) throw Error("a sample names a missing layout");
  entry_.layout = layout;
  decodeSample(in_, entry_.sample);
  decodeTruth(recording_.arch(), in_, entry_.truth);
  return &entry_;
} catch (const Error& error) {
  throw recording_.unreadable(error);
}

}  // namespace unwindcheck
