#include "backends/perf/forms.hpp"

#include <algorithm>

namespace unwindcheck {

std::string Form::describe() const {
  return fmt::format("--kernel {} --registers {}", kernel->name, nameOf(kRegisterChoices[event]));
}

std::vector<const Arch*> kernelsFor(const Arch& arch) {
  if (arch.widerKernel.empty()) return {&arch};
  return {&arch, &archNamed(arch.widerKernel)};
}

FormChooser::FormChooser(const Arch& arch, cfi::Walker& walker)
    : arch_(arch), walker_(walker), kernels_(kernelsFor(arch)) {}

Form FormChooser::choose(const Layout& layout, const Sample& sample, std::size_t frameLimit) {
  // Fibonacci hashing: instructions of one size must not all get the same turn.
  const std::uint64_t turn = sample.registers[arch_.pc] * 0x9e37'79b9'7f4a'7c15 >> 32;
  Form form{kernels_[turn % kernels_.size()], turn / kernels_.size() % kRegisterChoices.size()};
  if (form.event == 0) return form;
  walker_.start(layout, sample);
  if (!suffices(perfMask(arch_, *form.kernel, kRegisterChoices[form.event]), frameLimit)) form.event = 0;
  return form;
}

bool FormChooser::suffices(PerfMask mask, std::size_t frameLimit) {
  cfi::FrameState& frame = walker_.frame();
  for (const RegisterInfo& info : arch_.registers) {
    if (!mask.has(info.perf)) frame[info.dwarf] = cfi::Value::lostTo(Cause::sample);
  }
  // An unwinder may give up at any rule that it cannot follow, whether or not the chain needs that register.
  const auto failed = [&frame](const cfi::Rule& rule) {
    return rule.kind != cfi::Rule::Kind::undefined && rule.kind != cfi::Rule::Kind::sameValue &&
           !frame.column(rule.column).known() && frame.holds(rule.column);
  };
  for (std::size_t depth = 0; depth < frameLimit; ++depth) {
    const cfi::LoadedRow loaded = walker_.findRow(walker_.lookupAddress());
    if (loaded.row == nullptr || loaded.row->malformed()) return false;
    if (loaded.row->endsChain) return true;
    walker_.step(loaded);
    if (!frame[arch_.pc].known() || !frame[arch_.sp].known() ||
        std::ranges::any_of(loaded.row->rules, failed))
      return false;
  }
  return false;
}

}  // namespace unwindcheck
