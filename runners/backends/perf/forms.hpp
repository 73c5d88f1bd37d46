// The forms in which samples take turns to reach perf.
#pragma once

#include "backends/protocol.hpp"
#include "cfi/walker.hpp"
#include "formats/perf_registers.hpp"

namespace unwindcheck {

// A file has one event for each, in this order.
constexpr std::array kRegisterChoices{RegisterChoice::all, RegisterChoice::minimal, RegisterChoice::odd};

struct Form {
  const Arch* kernel = nullptr;
  // An index into kRegisterChoices.
  std::size_t event = 0;

  // The options with which `export` writes this form.
  std::string describe() const;
};

// The architecture's own kernel, and the wider one if there is one.
std::vector<const Arch*> kernelsFor(const Arch& arch);

class FormChooser {
 public:
  // `walker` must outlive it.
  FormChooser(const Arch& arch, cfi::Walker& walker);

  // The PC decides, so a sample has one form whatever else is checked. It keeps all registers unless the
  // tables lead to the end of its chain without those that would go.
  Form choose(const Layout& layout, const Sample& sample, std::size_t frameLimit);

 private:
  bool suffices(PerfMask mask, std::size_t frameLimit);

  const Arch& arch_;
  cfi::Walker& walker_;
  std::vector<const Arch*> kernels_;
};

}  // namespace unwindcheck
