#include "cfi/features.hpp"

#include <dwarf.h>
#include <elfutils/known-dwarf.h>
#include <fmt/core.h>

namespace unwindcheck::cfi {
namespace {

using Kind = Feature::Kind;

struct Constant {
  std::string_view name;
  Word code;
};

#define DWARF_ONE_KNOWN_DW_CFA(name, code) Constant{#name, code},
#define DWARF_ONE_KNOWN_DW_OP(name, code) Constant{#name, code},
constexpr auto kInstructions = std::to_array<Constant>({DWARF_ALL_KNOWN_DW_CFA});
constexpr auto kOperators = std::to_array<Constant>({DWARF_ALL_KNOWN_DW_OP});

// `funcrel` can only lead to an LSDA, on which no chain depends.
constexpr auto kEncodings = std::to_array<Constant>({
    {"absptr", DW_EH_PE_absptr},
    {"uleb128", DW_EH_PE_uleb128},
    {"udata2", DW_EH_PE_udata2},
    {"udata4", DW_EH_PE_udata4},
    {"udata8", DW_EH_PE_udata8},
    {"sleb128", DW_EH_PE_sleb128},
    {"sdata2", DW_EH_PE_sdata2},
    {"sdata4", DW_EH_PE_sdata4},
    {"sdata8", DW_EH_PE_sdata8},
    {"pcrel", DW_EH_PE_pcrel},
    {"textrel", DW_EH_PE_textrel},
    {"datarel", DW_EH_PE_datarel},
    {"aligned", DW_EH_PE_aligned},
    {"indirect", DW_EH_PE_indirect},
});

bool hasInstruction(const Arch& arch, const Constant& instruction) {
  // Two codes have a second name.
  if (instruction.name == "extended" || instruction.name == "GNU_window_save") return false;
  if (instruction.code == DW_CFA_AARCH64_negate_ra_state) return arch.returnSignState.has_value();
  return instruction.code <= DW_CFA_val_expression || instruction.code >= DW_CFA_GNU_args_size;
}

// DWARF 5, section 6.4.2, less the operators that need what no sample holds.
bool hasOperator(const Arch& arch, Word code) {
  if (code >= DW_OP_breg0 && code <= DW_OP_breg31)
    return arch.findRegister(static_cast<DwarfReg>(code - DW_OP_breg0)) != nullptr;
  return code <= DW_OP_lit31 || code == DW_OP_bregx || code == DW_OP_deref_size ||
         code == DW_OP_xderef_size || code == DW_OP_nop || code == DW_OP_GNU_encoded_addr;
}

void addRegisters(const Arch& arch, std::vector<NamedFeature>& features) {
  const auto add = [&](Kind kind, std::string_view group, DwarfReg reg) {
    features.push_back({{kind, static_cast<Word>(reg)}, group, std::string(arch.findRegister(reg)->name)});
  };
  const auto isGeneral = [&](const RegisterInfo& info) {
    return info.dwarf != arch.pc && info.gdb != GdbReg::absent;
  };
  for (const RegisterInfo& info : arch.registers) {
    if (isGeneral(info)) add(Kind::cfaBase, "CFA registers", info.dwarf);
  }
  for (const DwarfReg reg : arch.calleeSaved) add(Kind::restoredRegister, "restored registers", reg);
  for (const RegisterInfo& info : arch.registers) {
    if (isGeneral(info) && info.dwarf != arch.sp) add(Kind::holdingRegister, "holding registers", info.dwarf);
  }
}

}  // namespace

std::vector<NamedFeature> featuresOf(const Arch& arch) {
  std::vector<NamedFeature> features;
  const auto add = [&](Kind kind, std::string_view group, const Constant& constant) {
    features.push_back({{kind, constant.code}, group, std::string(constant.name)});
  };
  for (const Constant& instruction : kInstructions) {
    if (hasInstruction(arch, instruction)) add(Kind::instruction, "instructions", instruction);
  }
  for (const Constant& operation : kOperators) {
    if (hasOperator(arch, operation.code)) add(Kind::operation, "operators", operation);
  }
  for (const Constant& encoding : kEncodings) add(Kind::encoding, "pointer encodings", encoding);

  constexpr std::string_view kEntries = "entry formats";
  for (const Word version : {1, 3, 4})
    add(Kind::version, kEntries, {fmt::format("version-{}", version), version});
  add(Kind::extendedLength, kEntries, {"64-bit-length", 0});
  for (const char letter : std::string_view("zRPLS"))
    add(Kind::augmentation, kEntries, {fmt::format("augmentation-{}", letter), static_cast<Word>(letter)});

  addRegisters(arch, features);
  return features;
}

}  // namespace unwindcheck::cfi
