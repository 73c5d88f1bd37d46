// What rules are applied to: the registers of one frame, and the memory that a sample shows.
#pragma once

#include "cfi/cause.hpp"
#include "cfi/cursor.hpp"
#include "recording/layout.hpp"

namespace unwindcheck::cfi {

// A word that the tables and the sample give, or the cause why they do not.
struct Value {
  Word word = 0;
  Cause cause = Cause::unwinder;
  // It rests on data in an image's file, which the program may have changed since.
  bool mayBeStale = false;

  static constexpr Value lostTo(Cause cause) { return {0, cause}; }
  bool known() const { return cause == Cause::unwinder; }
};

class FrameState {
 public:
  explicit FrameState(const Arch& arch);

  // Becomes frame 0 of `sample`. Both arguments must stay while it is used.
  void reset(const Layout& layout, const Sample& sample);
  void loseAll(Cause cause);

  const Arch& arch() const { return arch_; }
  const Layout& layout() const { return *layout_; }

  Value& operator[](DwarfReg reg) { return registers_[static_cast<std::size_t>(reg)]; }
  const Value& operator[](DwarfReg reg) const { return registers_[static_cast<std::size_t>(reg)]; }
  // Whether samples have the register of that column.
  bool holds(Word column) const { return column < kRegisterSlots && (held_ >> column & 1) != 0; }
  Value column(Word column) const {
    return holds(column) ? registers_[column] : Value::lostTo(Cause::sample);
  }

  Value plus(Value value, Word offset) const {
    value.word = (value.word + offset) & wordMask_;
    return value;
  }

  // `size` is from 1 to 8.
  Value load(Value address, unsigned size) const {
    if (!address.known()) return address;
    const ByteView bytes = sample_->memory(address.word, size);
    if (bytes.empty()) return loadFromImage(address, size);
    address.word = littleEndian(bytes);
    return address;
  }

 private:
  Value loadFromImage(Value address, unsigned size) const;

  const Arch& arch_;
  Word wordMask_;
  std::uint64_t held_ = 0;
  const Layout* layout_ = nullptr;
  const Sample* sample_ = nullptr;
  std::array<Value, kRegisterSlots> registers_;
};

}  // namespace unwindcheck::cfi
