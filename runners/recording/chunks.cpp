#include "recording/chunks.hpp"

#include <xxhash.h>
#include <zstd.h>

namespace unwindcheck {
namespace {

// The first byte and the line end catch a transfer in text mode, as in PNG.
constexpr std::string_view kMagic = "\x89UCR\r\n\x1a\n";
constexpr std::uint32_t kMaxChunkBytes = 1U << 30;

struct ChunkHeader {
  ChunkKind kind;
  std::uint32_t size;
  std::uint32_t packedSize;
};

std::uint64_t checksumOf(ByteView bytes, std::uint64_t previous) {
  return XXH64(bytes.data(), bytes.size(), previous);
}

// Whole libraries get the quick level: they would take longer to pack than the program takes to trace.
int compressionLevel(ChunkKind kind, std::size_t size) {
  return kind == ChunkKind::image && size > 200'000 ? 1 : 9;
}

}  // namespace

Bytes Chunk::unpack() const {
  Bytes content(size);
  if (ZSTD_decompress(content.data(), size, packed.data(), packed.size()) != size) {
    throw Error("a chunk does not decompress");
  }
  return content;
}

std::vector<Chunk> splitIntoChunks(ByteView file) {
  WireReader in(file);
  const auto require = [&](std::uint64_t size) {
    if (in.rest().size() < size) throw Error("it is cut short after {} bytes", file.size());
  };
  if (!kMagic.starts_with(asText(file).substr(0, kMagic.size()))) throw Error("it is not a recording");
  require(kMagic.size() + sizeof kRecordingVersion);
  in.raw(kMagic.size());
  if (const auto version = in.fixed<std::uint32_t>(); version != kRecordingVersion) {
    throw Error("it has format version {}, which needs a newer unwindcheck (this one reads {})", version,
                kRecordingVersion);
  }

  std::vector<Chunk> chunks;
  for (std::uint64_t checksum = 0;;) {
    const ByteView start = in.rest();
    require(sizeof(ChunkHeader));
    const auto header = in.fixed<ChunkHeader>();
    require(std::uint64_t{header.packedSize} + sizeof checksum);
    const ByteView packed = in.raw(header.packedSize);
    checksum = checksumOf(start.first(sizeof header + packed.size()), checksum);
    if (in.fixed<std::uint64_t>() != checksum) {
      throw Error("it is corrupt: the chunk at byte {} fails its checksum", file.size() - start.size());
    }
    if (header.size > kMaxChunkBytes) throw Error("a chunk is above the limit of {} bytes", kMaxChunkBytes);
    if (header.kind == ChunkKind::end) break;
    chunks.push_back({header.kind, header.size, packed});
  }
  if (!in.atEnd()) throw Error("it is corrupt: {} bytes follow its end", in.rest().size());
  return chunks;
}

ChunkWriter::ChunkWriter() {
  file_.raw(asBytes(kMagic));
  file_.fixed(kRecordingVersion);
}

void ChunkWriter::add(ChunkKind kind, ByteView content) {
  if (content.size() > kMaxChunkBytes) {
    throw Error("an image is above the limit of {} bytes; strip its debug information", kMaxChunkBytes);
  }
  Bytes packed(ZSTD_compressBound(content.size()));
  const std::size_t packedSize = ZSTD_compress(packed.data(), packed.size(), content.data(), content.size(),
                                               compressionLevel(kind, content.size()));
  if (ZSTD_isError(packedSize) != 0) throw Error("cannot compress: {}", ZSTD_getErrorName(packedSize));

  const std::size_t start = file_.size();
  file_.fixed(
      ChunkHeader{kind, static_cast<std::uint32_t>(content.size()), static_cast<std::uint32_t>(packedSize)});
  file_.raw(ByteView(packed).first(packedSize));
  checksum_ = checksumOf(file_.bytes().subspan(start), checksum_);
  file_.fixed(checksum_);
}

ByteView ChunkWriter::finish() {
  add(ChunkKind::end, {});
  return file_.bytes();
}

}  // namespace unwindcheck
