// From the numbers that perf prints to the PCs that the judge compares.
#pragma once

#include "arch/execution.hpp"
#include "backends/perf/probe.hpp"
#include "backends/perf/script_output.hpp"
#include "cfi/walker.hpp"

namespace unwindcheck {

class Conventions {
 public:
  // `walker` only tells which frames are signal trampolines. It and `layout` must outlive this object.
  Conventions(const Layout& layout, PerfImages& images, cfi::Walker& walker, AddressStyle style,
              bool ofLibdw);

  // Valid until the next call.
  std::span<const Address> pcsOf(const Sample& sample, const PrintedChain& chain);

 private:
  Address runTimeAddress(const PrintedFrame& frame) const;
  bool startsTrampoline(Address address) const;
  bool inSignalFrame(Address address);

  const Layout& layout_;
  cfi::Walker& walker_;
  const Execution& execution_;
  AddressStyle style_;
  bool ofLibdw_;
  // By perf's name for the file.
  std::map<std::string, const Module*, std::less<>> modules_;
  std::vector<Address> pcs_;
};

}  // namespace unwindcheck
