#include "system/kernel/orc.hpp"

#include <algorithm>

namespace unwindcheck::kernel {
namespace {

constexpr std::uint8_t kTypeBits = 7;

}  // namespace

std::optional<OrcTable> OrcTable::locate(const Symbols& symbols, const GuestMemory& memory) {
  OrcTable table(memory);
  Address addressesEnd = 0;
  for (const auto& [name, address] : {std::pair("__start_orc_unwind_ip", &table.addresses_),
                                      {"__stop_orc_unwind_ip", &addressesEnd},
                                      {"__start_orc_unwind", &table.entries_},
                                      {"schedule", &table.plainFunction_},
                                      {"_stext", &table.textStart_},
                                      {"_etext", &table.textEnd_}}) {
    *address = symbols.addressOf(name).value_or(0);
    if (*address == 0) return std::nullopt;
  }
  table.count_ = (addressesEnd - table.addresses_) / sizeof(std::int32_t);
  return table;
}

template <typename T>
T OrcTable::read(Address address) const {
  T value{};
  if (memory_->read(address, {reinterpret_cast<std::uint8_t*>(&value), sizeof value}) != sizeof value)
    throw Error("cannot read the kernel's ORC table at {:#x}", address);
  return value;
}

OrcEntry OrcTable::entryAt(Address pc) const {
  const std::size_t number = findOrcEntry(addresses_, count_, pc, [&](std::size_t i) {
    return read<std::int32_t>(addresses_ + i * sizeof(std::int32_t));
  });
  return read<OrcEntry>(entries_ + number * sizeof(OrcEntry));
}

std::string OrcTable::assess(const Arch& arch, const Frame& left, const Frame* caller) const {
  const Address pc = left.pc - (left.kind == FrameKind::interrupted ? 0 : 1);
  if (pc < textStart_ || pc >= textEnd_) return "the kernel's own ORC table does not cover this code";
  const OrcEntry entry = entryAt(pc);
  if (entry.spBase == OrcEntry::Base::undefined) return "the ORC entry gives no way out of this frame";
  if (caller != nullptr && caller->kind == FrameKind::call &&
      (entry.flags & kTypeBits) != (entryAt(plainFunction_).flags & kTypeBits))
    return "the ORC entry is wrong: it has saved registers where execution has a call";
  if (caller == nullptr) return "the ORC entry goes on where execution has no caller";

  const bool fromSp = entry.spBase == OrcEntry::Base::sp;
  if (!fromSp && entry.spBase != OrcEntry::Base::framePointer)
    return fmt::format("the ORC entry has the base register {}", static_cast<int>(entry.spBase));
  const std::string rule = fmt::format("{}{:+}", fromSp ? "sp" : "bp", static_cast<int>(entry.spOffset));
  if (caller->kind != FrameKind::call)
    return fmt::format("the ORC entry seeks the exception's frame at {}", rule);
  const auto framePointer = std::ranges::find(arch.calleeSaved, arch.framePointer) - arch.calleeSaved.begin();
  const Address base = fromSp ? left.sp : left.saved[framePointer];
  if (base + entry.spOffset == caller->sp) return fmt::format("the ORC entry, {}, fits execution", rule);
  return fmt::format("the ORC entry is wrong: it has {}, and the call was made at {}{:+}", rule,
                     fromSp ? "sp" : "bp", static_cast<std::int64_t>(caller->sp - base));
}

}  // namespace unwindcheck::kernel
