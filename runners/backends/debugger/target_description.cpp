#include "backends/debugger/target_description.hpp"

#include <set>

namespace unwindcheck {
namespace {

bool isInteger(const DescribedRegister& reg) { return reg.bytes == 4 || reg.bytes == 8; }

std::string typeOf(const Arch& arch, const DescribedRegister& reg) {
  if (!isInteger(reg)) return fmt::format("bytes{}", reg.bytes);
  const RegisterInfo* info = findRegisterNamed(arch, reg.name);
  if (info != nullptr && info->dwarf == arch.pc) return "code_ptr";
  if (info != nullptr && info->dwarf == arch.sp) return "data_ptr";
  return "int";
}

std::string featureXml(const Arch& arch, const TargetFeature& feature) {
  std::string types;
  std::string registers;
  std::set<std::size_t> sizes;
  for (const DescribedRegister& reg : feature.registers) {
    const std::string type = typeOf(arch, reg);
    if (!isInteger(reg) && sizes.insert(reg.bytes).second)
      types += fmt::format(R"(<vector id="{}" type="uint8" count="{}"/>)", type, reg.bytes);
    registers += fmt::format(R"(<reg name="{}" bitsize="{}" type="{}"/>)", reg.name, 8 * reg.bytes, type);
  }
  return fmt::format(R"(<feature name="{}">{}{}</feature>)", feature.name, types, registers);
}

}  // namespace

TargetDescription::TargetDescription(const Target& target, const Registers& registers) : arch_(target.arch) {
  const Debugging& debugging = debuggingOf(*arch_);
  xml_ =
      fmt::format(R"(<?xml version="1.0"?><target><architecture>{}</architecture><osabi>GNU/Linux</osabi>)",
                  debugging.gdbArchitecture);
  for (const TargetFeature& feature : debugging.features(registers, target.signatureMask)) {
    xml_ += featureXml(*arch_, feature);
    registers_.insert(registers_.end(), feature.registers.begin(), feature.registers.end());
  }
  xml_ += "</target>";
}

Bytes TargetDescription::valueOf(std::size_t number, const Registers& registers) const {
  const DescribedRegister& reg = registers_.at(number);
  const RegisterInfo* info = findRegisterNamed(*arch_, reg.name);
  const Word value = reg.value.value_or(info != nullptr ? registers[info->dwarf] : 0);
  Bytes bytes(reg.bytes);
  std::memcpy(bytes.data(), &value, std::min(sizeof value, bytes.size()));
  return bytes;
}

}  // namespace unwindcheck
