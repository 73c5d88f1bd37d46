// The primitive encodings of recordings and of the backend protocol.
#pragma once

#include <bit>
#include <cstring>
#include <type_traits>

#include "support/bytes.hpp"
#include "support/error.hpp"

namespace unwindcheck {

static_assert(std::endian::native == std::endian::little, "fixed-width fields are copied as they are");

class WireWriter {
 public:
  // Unsigned LEB128.
  void number(std::uint64_t value) {
    std::uint8_t* next = room(10);
    for (; value >= 0x80; value >>= 7) *next++ = static_cast<std::uint8_t>(value | 0x80);
    *next++ = static_cast<std::uint8_t>(value);
    size_ = next - buffer_.data();
  }

  // `value - base` modulo 2^64, zigzag-coded so that small steps either way stay short.
  void difference(std::uint64_t value, std::uint64_t base) {
    const std::uint64_t delta = value - base;
    number((delta << 1) ^ (0 - (delta >> 63)));
  }

  void raw(ByteView bytes) {
    if (bytes.empty()) return;
    std::memcpy(room(bytes.size()), bytes.data(), bytes.size());
    size_ += bytes.size();
  }

  void blob(ByteView bytes) {
    number(bytes.size());
    raw(bytes);
  }

  void text(std::string_view text) { blob(asBytes(text)); }

  template <typename T>
  requires std::is_trivially_copyable_v<T>
  void fixed(const T& value) { raw({reinterpret_cast<const std::uint8_t*>(&value), sizeof value}); }

  // Fills in a fixed-width field whose value was not known when its place was written.
  template <typename T>
  requires std::is_trivially_copyable_v<T>
  void overwrite(std::size_t offset, const T& value) { std::memcpy(&buffer_[offset], &value, sizeof value); }

  ByteView bytes() const { return {buffer_.data(), size_}; }
  std::size_t size() const { return size_; }
  void clear() { size_ = 0; }

 private:
  std::uint8_t* room(std::size_t count) {
    if (buffer_.size() - size_ < count) buffer_.resize(2 * (size_ + count));
    return buffer_.data() + size_;
  }

  Bytes buffer_;
  std::size_t size_ = 0;
};

// Reads untrusted bytes: whatever would leave the input throws.
class WireReader {
 public:
  WireReader() = default;
  explicit WireReader(ByteView bytes) : rest_(bytes) {}

  std::uint64_t number() {
    std::uint64_t value = 0;
    for (unsigned shift = 0; shift < 64; shift += 7) {
      const std::uint8_t byte = raw(1)[0];
      value |= std::uint64_t{byte & 0x7fU} << shift;
      if (byte < 0x80) return value;
    }
    throw Error("a number is longer than 64 bits");
  }

  std::size_t numberUpTo(std::size_t limit, std::string_view what) {
    const std::uint64_t value = number();
    if (value > limit) throw Error("{} is {}, above the limit of {}", what, value, limit);
    return static_cast<std::size_t>(value);
  }

  std::uint64_t difference(std::uint64_t base) {
    const std::uint64_t coded = number();
    return base + ((coded >> 1) ^ (0 - (coded & 1)));
  }

  ByteView raw(std::uint64_t count) {
    if (count > rest_.size()) throw Error("the data ends in the middle of a field");
    const ByteView taken = rest_.first(static_cast<std::size_t>(count));
    rest_ = rest_.subspan(taken.size());
    return taken;
  }

  ByteView blob() { return raw(number()); }
  std::string_view text() { return asText(blob()); }

  template <typename T>
  requires std::is_trivially_copyable_v<T> T fixed() {
    T value;
    std::memcpy(&value, raw(sizeof value).data(), sizeof value);
    return value;
  }

  ByteView rest() const { return rest_; }
  bool atEnd() const { return rest_.empty(); }

 private:
  ByteView rest_;
};

}  // namespace unwindcheck
