#include "explain/step_text.hpp"

#include <algorithm>

#include "cfi/expression.hpp"
#include "explain/chain_table.hpp"
#include "explain/disassembly.hpp"
#include "recording/live_answers.hpp"
#include "support/text.hpp"

namespace unwindcheck {
namespace {

constexpr std::ptrdiff_t kInstructionsBefore = 6;
constexpr std::ptrdiff_t kInstructionsAfter = 3;
constexpr std::size_t kBytesAfter = 64;
// Decoding starts at the function's first byte, since instructions may vary in length.
constexpr std::size_t kMaxBytesBefore = std::size_t{1} << 20;

class Step {
 public:
  Step(const Subject& subject, std::size_t chain, std::size_t number, RegisterSet atIssue)
      : subject_(subject),
        arch_(subject.arch()),
        golden_(subject.goldenFrames(chain)),
        number_(number),
        atIssue_(atIssue),
        walker_(arch_, subject.recording().info().signatureMask) {
    walker_.start(subject.layout(), subject.entry().sample);
    // The tables carry the registers that a golden chain lacks.
    for (std::size_t next = 1; next <= number; ++next) {
      const cfi::LoadedRow loaded = walker_.findRow(walker_.lookupAddress());
      if (isUsable(loaded)) {
        walker_.step(loaded);
      } else {
        walker_.stepBlindly(Cause::tableMissing, golden_[next].kind == FrameKind::interrupted);
      }
      for (const RegisterInfo& info : arch_.registers) {
        if (const std::optional<Word> truth = truthOf(golden_[next], info.dwarf))
          walker_.frame()[info.dwarf] = {*truth};
      }
    }
  }

  std::string text() {
    const Frame& frame = golden_[number_];
    std::string text =
        fmt::format("The step out of #{}, {}", number_, addressAndPlace(subject_.layout(), frame));
    if (const Module* module = subject_.layout().findModule(frame.pc))
      text += fmt::format(" ({:#x} in {})", frame.pc - module->bias, printable(module->image->name()));
    text += ":\n" + listing();
    return isKernel() ? text : text + '\n' + row();
  }

 private:
  // Its tables are not in the recording.
  bool isKernel() const { return subject_.recording().info().tracer == kKernelTracer; }

  static bool isUsable(const cfi::LoadedRow& loaded) {
    return loaded.row != nullptr && !loaded.row->malformed() && !loaded.row->endsChain;
  }

  std::optional<Word> truthOf(const Frame& frame, DwarfReg reg) const {
    if (reg == arch_.pc) return frame.pc;
    if (reg == arch_.sp && (frame.known & kSpBit) != 0) return frame.sp;
    for (std::size_t i = 0; i < arch_.calleeSaved.size(); ++i) {
      if (arch_.calleeSaved[i] == reg && (frame.known >> i & 1) != 0) return frame.saved[i];
    }
    return std::nullopt;
  }

  bool isAtIssue(DwarfReg reg) const { return truthOf({.known = atIssue_}, reg).has_value(); }

  std::vector<DisassembledInstruction> decodeFrom(Address start, std::size_t size) const {
    if (const Module* module = subject_.layout().findModule(start))
      return disassemble(*module->image, start - module->bias, start - module->bias + size, module->bias);
    for (const Region& region : subject_.entry().sample.regions) {
      if (start - region.start < region.bytes.size())
        return disassemble(arch_, ByteView(region.bytes).subspan(start - region.start), start, size);
    }
    return {};
  }

  // Where the code that holds `address` starts, as far as is known.
  Address startOfCode(Address address) const {
    if (subject_.layout().findModule(address) != nullptr)
      return address - subject_.layout().placeOf(address).offset;
    for (const Region& region : subject_.entry().sample.regions) {
      if (address - region.start < region.bytes.size()) return region.start;
    }
    return address;
  }

  std::string listing() {
    const Frame& frame = golden_[number_];
    const bool followsCall = frame.kind == FrameKind::call;
    const Address start = startOfCode(followsCall ? frame.pc - 1 : frame.pc);
    std::vector<DisassembledInstruction> code;
    if (frame.pc - start <= kMaxBytesBefore) code = decodeFrom(start, frame.pc - start);
    // Data among the code has put the decoder out of step.
    if (!code.empty() && code.back().address + code.back().size != frame.pc) code.clear();
    if (std::ssize(code) > kInstructionsBefore) code.erase(code.begin(), code.end() - kInstructionsBefore);
    const std::size_t before = code.size();
    for (DisassembledInstruction& next : decodeFrom(frame.pc, kBytesAfter)) {
      if (code.size() > before + kInstructionsAfter) break;
      if (code.size() > before && startOfCode(next.address) != start) break;
      code.push_back(std::move(next));
    }
    if (code.empty()) return "  The recording does not hold this code.\n";

    std::size_t width = 0;
    for (const DisassembledInstruction& instruction : code) width = std::max(width, instruction.text.size());
    std::string text;
    std::string lastRow;
    for (const DisassembledInstruction& instruction : code) {
      const cfi::Row* row = walker_.findRow(instruction.address).row;
      const std::string rowText = row != nullptr ? describe(arch_, *row) : "no table";
      const bool isRunning =
          (followsCall ? instruction.address + instruction.size : instruction.address) == frame.pc;
      text += fmt::format("{} {:#x}  ", isRunning ? '>' : ' ', instruction.address);
      text += rowText == lastRow || isKernel() ? instruction.text
                                               : fmt::format("{:{}}  ; {}", instruction.text, width, rowText);
      text += '\n';
      lastRow = rowText;
    }
    return text;
  }

  std::string row() {
    const Address address = walker_.lookupAddress();
    const cfi::LoadedRow loaded = walker_.findRow(address);
    if (loaded.row == nullptr) return fmt::format("No table covers {:#x}.\n", address);
    const cfi::Row& row = *loaded.row;
    if (row.malformed())
      return fmt::format("The table for {:#x} is malformed: {}.\n", address, printable(row.flaw));
    const std::string text =
        fmt::format("The row for {:#x} (from {:#x}, up to {:#x}):\n  {}\n", address, row.start + loaded.bias,
                    row.end + loaded.bias, describe(arch_, row));
    if (row.endsChain) return text + "It marks the end of the chain.\n";
    return text + fmt::format("With the true registers of #{} it gives:\n", number_) + results(loaded);
  }

  static std::string valueText(cfi::Value value) {
    if (value.known()) return fmt::format("{:#x}", value.word);
    return value.cause == Cause::sample ? "(not in the sample)" : "(unknown)";
  }

  // "[0x7ff0] = ", for a rule that reads memory; the register's name for a return address that is still in
  // it.
  std::string slotOf(const cfi::LoadedRow& loaded, Word column, cfi::Value cfa) {
    const cfi::Rule* rule = loaded.row->find(column);
    if (rule == nullptr) {
      const bool isLink = column == loaded.row->cie->returnColumn && walker_.frame().holds(column) &&
                          column != static_cast<Word>(arch_.pc);
      return isLink ? fmt::format("{} = ", arch_.findRegister(static_cast<DwarfReg>(column))->name) : "";
    }
    if (rule->kind == cfi::Rule::Kind::offset)
      return fmt::format("[{}] = ", valueText(walker_.frame().plus(cfa, rule->operand)));
    if (rule->kind != cfi::Rule::Kind::expression) return "";
    return fmt::format("[{}] = ", valueText(cfi::evaluate(*loaded.row->cie->table, rule->expression,
                                                          loaded.bias, walker_.frame(), cfa)));
  }

  std::string results(const cfi::LoadedRow& loaded) {
    const cfi::Value cfa = walker_.cfaOf(loaded);
    std::vector<std::string> slots;
    for (const RegisterInfo& info : arch_.registers) {
      const bool isPc = info.dwarf == arch_.pc;
      slots.push_back(
          slotOf(loaded, isPc ? loaded.row->cie->returnColumn : static_cast<Word>(info.dwarf), cfa));
    }
    walker_.step(loaded);

    std::string text = fmt::format("  {:4} = {}\n", "cfa", valueText(cfa));
    const Frame* caller = number_ + 1 < golden_.size() ? &golden_[number_ + 1] : nullptr;
    for (std::size_t i = 0; i < slots.size(); ++i) {
      const RegisterInfo& info = arch_.registers[i];
      const cfi::Value value = walker_.frame()[info.dwarf];
      const std::optional<Word> truth = caller != nullptr ? truthOf(*caller, info.dwarf) : std::nullopt;
      const bool misses = truth && (!value.known() || value.word != *truth);
      const bool hasRule =
          info.dwarf == arch_.pc || loaded.row->find(static_cast<Word>(info.dwarf)) != nullptr;
      if (!hasRule && !misses && !isAtIssue(info.dwarf)) continue;
      text += fmt::format("  {:4} = {}{}", info.name, slots[i], valueText(value));
      if (!hasRule) text += info.dwarf == arch_.sp ? " (the CFA)" : " (no rule, so unchanged)";
      if (misses) text += fmt::format("  <- execution had {:#x}", *truth);
      if (caller == nullptr && info.dwarf == arch_.pc) text += "  <- execution had no caller";
      text += '\n';
    }
    return text;
  }

  const Subject& subject_;
  const Arch& arch_;
  std::vector<Frame> golden_;
  std::size_t number_;
  RegisterSet atIssue_;
  cfi::Walker walker_;
};

}  // namespace

std::string stepText(const Subject& subject, std::size_t chain, std::size_t number, RegisterSet atIssue) {
  return Step(subject, chain, number, atIssue).text();
}

}  // namespace unwindcheck
