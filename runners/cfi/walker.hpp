#pragma once

#include "cfi/frame_state.hpp"
#include "cfi/image_tables.hpp"

namespace unwindcheck::cfi {

// A row of an image where that is loaded.
struct LoadedRow {
  // Null when no FDE covers the address.
  const Row* row = nullptr;
  Address bias = 0;
};

// Goes outwards from a sample by the tables alone. It caches them, so each thread needs its own.
class Walker {
 public:
  Walker(const Arch& arch, Word signatureMask, Misreading* misreading = nullptr);

  // Starts at frame 0. A layout must stay, unchanged, as long as the walker.
  void start(const Layout& layout, const Sample& sample);

  FrameState& frame() { return frame_; }
  // Unless the frame was interrupted, its PC is a return address, which may lie just past its function.
  Address lookupAddress() const { return frame_[frame_.arch().pc].word - (interrupted_ ? 0 : 1); }
  LoadedRow findRow(Address address);

  Value cfaOf(const LoadedRow& loaded) const;
  // Goes to the caller by a well-formed row. Registers that have no rule keep their values.
  void step(const LoadedRow& loaded);
  // Goes to a caller of which the tables tell nothing.
  void stepBlindly(Cause cause, bool interrupted);

 private:
  struct CachedRow {
    const Layout* layout = nullptr;
    Address address = 0;
    LoadedRow loaded;
  };

  Value apply(const Rule& rule, const LoadedRow& loaded, Value cfa) const;
  Value withoutSignature(Value returnAddress, Value signState) const;

  Word signatureMask_;
  Misreading* misreading_;
  FrameState frame_;
  bool interrupted_ = true;
  std::map<const ElfImage*, ImageTables> tables_;
  // Direct-mapped, by run-time address.
  std::vector<CachedRow> recentRows_;
  // The results of a row's rules, which all read the frame as it was.
  std::array<Value, kMaxRules> results_;
};

}  // namespace unwindcheck::cfi
