#pragma once

#include <set>

#include "arch/execution.hpp"
#include "trace/gdb/connection.hpp"

namespace unwindcheck {

// A stopped processor behind a GDB stub. Throws GdbConnection::Closed when its program has ended.
class GdbStub : public GuestMemory {
 public:
  // The signal with which it stopped, in GDB's numbering.
  using StopSignal = unsigned;

  GdbStub(GdbConnection& connection, const Arch& arch) : connection_(connection), arch_(arch) {}

  // Both read the registers at the stop.
  StopSignal resume(std::string_view packet);
  StopSignal runTo(const std::set<Address>& breakpoints, StopSignal deliver = 0);

  const Registers& registers() const { return registers_; }
  // The `g` reply, which a `G` packet takes back.
  const std::string& registerText() const { return registerText_; }
  // These two are for registers behind which the `g` packet has only words.
  Word registerValue(GdbReg reg, std::size_t size) const;
  void setRegister(GdbReg reg, std::size_t size, Word value);

  std::size_t read(Address address, std::span<std::uint8_t> into) const override;
  void write(Address address, ByteView bytes);
  void expectOk(const std::string& packet);

 private:
  void decodeRegisters();

  GdbConnection& connection_;
  const Arch& arch_;
  std::string registerText_;
  Registers registers_;
};

}  // namespace unwindcheck
