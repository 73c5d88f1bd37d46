#include "judge/failures.hpp"

#include <fmt/format.h>

#include "support/error.hpp"

namespace unwindcheck {
namespace {

// The samples that are left of `samples`, which fail at `frame` in one register or in the PC.
SampleSet unlisted(SampleSet samples, std::uint32_t frame, RegisterSet bit, const Failures& listed) {
  for (auto other = listed.lower_bound({frame}); other != listed.end() && other->first.frame == frame;
       ++other) {
    if ((other->first.registers & bit) == bit) samples = samples.without(other->second);
  }
  return samples;
}

}  // namespace

Failures without(const Failures& these, const Failures& those) {
  Failures rest;
  if (these == those) return rest;
  for (const auto& [site, samples] : these) {
    unsigned registers = site.registers;
    do {
      const auto bit = static_cast<RegisterSet>(registers & (0 - registers));
      const SampleSet left = unlisted(samples, site.frame, bit, those);
      if (!left.empty()) rest[{site.frame, bit}].add(left);
      registers &= registers - 1;
    } while (registers != 0);
  }
  return rest;
}

SampleSet samplesOf(const Failures& failures) {
  SampleSet all;
  for (const auto& [site, samples] : failures) all.add(samples);
  return all;
}

std::vector<std::string_view> registerNames(const Arch& arch, RegisterSet registers) {
  std::vector<std::string_view> names;
  if ((registers & kSpBit) != 0) names.emplace_back("sp");
  for (std::size_t i = 0; i < arch.calleeSaved.size(); ++i) {
    if ((registers >> i & 1) != 0) names.push_back(arch.findRegister(arch.calleeSaved[i])->name);
  }
  return names;
}

RegisterSet registerNamed(const Arch& arch, std::string_view name) {
  if (name == "sp") return kSpBit;
  for (std::size_t i = 0; i < arch.calleeSaved.size(); ++i) {
    if (arch.findRegister(arch.calleeSaved[i])->name == name) return static_cast<RegisterSet>(1U << i);
  }
  throw Error("unknown register '{}'; {} has {}", name, arch.name,
              fmt::join(registerNames(arch, 0xffff), ", "));
}

std::string describe(const Arch& arch, const Failures& failures) {
  std::string text;
  for (const auto& [site, samples] : failures) {
    text += (text.empty() ? "#" : " #") + std::to_string(site.frame);
    for (const std::string_view name : registerNames(arch, site.registers)) (text += ',') += name;
    text += '=' + samples.text();
  }
  return text;
}

void parseFailure(const Arch& arch, std::string_view term, Failures& failures) {
  const std::vector<std::string_view> sides = split(term, '=');
  if (sides.size() != 2 || !term.starts_with('#'))
    throw Error("'{}' does not have the form #FRAME[,REGISTER...]=SAMPLES", term);
  const std::vector<std::string_view> names = split(sides[0].substr(1), ',');
  Site site{parseNumber(names[0])};
  for (std::size_t i = 1; i < names.size(); ++i) site.registers |= registerNamed(arch, names[i]);
  failures[site].add(SampleSet::parse(sides[1]));
}

}  // namespace unwindcheck
