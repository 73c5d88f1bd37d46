#include "arch/syntax.hpp"

#include <capstone/capstone.h>

#include <algorithm>
#include <cstring>

#include "support/error.hpp"

namespace unwindcheck::aarch64 {
namespace {

struct Named {
  std::uint32_t encoding;
  std::string_view text;
};

// Capstone 4 knows neither pointer authentication nor branch targets, which are in many prologues.
constexpr auto kNamed = std::to_array<Named>({
    {0xd50320ff, "xpaclri"},   {0xd503211f, "pacia1716"}, {0xd503215f, "pacib1716"},
    {0xd503219f, "autia1716"}, {0xd50321df, "autib1716"}, {0xd503231f, "paciaz"},
    {0xd503233f, "paciasp"},   {0xd503235f, "pacibz"},    {0xd503237f, "pacibsp"},
    {0xd503239f, "autiaz"},    {0xd50323bf, "autiasp"},   {0xd50323df, "autibz"},
    {0xd50323ff, "autibsp"},   {0xd503241f, "bti"},       {0xd503245f, "bti c"},
    {0xd503249f, "bti j"},     {0xd50324df, "bti jc"},    {0xd65f0bff, "retaa"},
    {0xd65f0fff, "retab"},
});

class Capstone {
 public:
  Capstone() {
    if (const cs_err error = cs_open(CS_ARCH_ARM64, CS_MODE_LITTLE_ENDIAN, &handle_))
      throw Error("cannot start Capstone: {}", cs_strerror(error));
  }
  Capstone(const Capstone&) = delete;
  Capstone& operator=(const Capstone&) = delete;
  ~Capstone() { cs_close(&handle_); }

  std::optional<std::string> spell(ByteView code, Address address) const {
    cs_insn* decoded = nullptr;
    if (cs_disasm(handle_, code.data(), code.size(), address, 1, &decoded) != 1) return std::nullopt;
    std::string text = decoded->mnemonic;
    if (decoded->op_str[0] != '\0') (text += ' ') += decoded->op_str;
    cs_free(decoded, 1);
    return text;
  }

 private:
  csh handle_ = 0;
};

}  // namespace

InstructionText spell(ByteView code, Address address) {
  std::uint32_t encoding = 0;
  if (code.size() < sizeof encoding) return spellByte(code);
  std::memcpy(&encoding, code.data(), sizeof encoding);
  const auto* named = std::ranges::find(kNamed, encoding, &Named::encoding);
  if (named != kNamed.end()) return {sizeof encoding, std::string(named->text)};
  static thread_local const Capstone capstone;
  return {sizeof encoding, capstone.spell(code, address).value_or(fmt::format(".inst {:#010x}", encoding))};
}

}  // namespace unwindcheck::aarch64
