#pragma once

#include <initializer_list>

#include "arch/arch.hpp"
#include "support/wire.hpp"

namespace unwindcheck {

// Writes C structures as an architecture lays them out.
class StructWriter : public WireWriter {
 public:
  explicit StructWriter(const Arch& arch) : wordSize_(arch.wordSize) {}

  void words(std::initializer_list<Word> values) {
    for (const Word value : values) raw({reinterpret_cast<const std::uint8_t*>(&value), wordSize_});
  }
  void zeros(std::size_t count) { raw(Bytes(count)); }
  void align(std::size_t multiple) { zeros((multiple - size() % multiple) % multiple); }
  void cString(std::string_view text) {
    raw(asBytes(text));
    zeros(1);
  }
  // A char array, cut if need be so that it ends in a zero.
  void field(std::string_view text, std::size_t capacity) {
    text = text.substr(0, capacity - 1);
    raw(asBytes(text));
    zeros(capacity - text.size());
  }

 private:
  std::size_t wordSize_;
};

}  // namespace unwindcheck
