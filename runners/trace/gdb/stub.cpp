#include "trace/gdb/stub.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "support/error.hpp"

namespace unwindcheck {
namespace {

// Fits QEMU's packets, and divides a page: a read fails as a whole.
constexpr std::size_t kTransferBytes = 1024;

std::uint8_t hexByteAt(std::string_view text, std::size_t offset) {
  std::uint8_t value = 0;
  const char* start = text.data() + offset;
  if (offset + 2 > text.size() || std::from_chars(start, start + 2, value, 16).ptr != start + 2) {
    throw Error("the GDB stub sent the unexpected reply '{:.40}'", text);
  }
  return value;
}

std::string hexOf(ByteView bytes) { return fmt::format("{:02x}", fmt::join(bytes, "")); }

}  // namespace

GdbStub::StopSignal GdbStub::resume(std::string_view packet) {
  const std::string reply = connection_.request(packet);
  if (reply.starts_with('W') || reply.starts_with('X')) throw GdbConnection::Closed();
  const StopSignal signal = hexByteAt(reply, 1);
  registerText_ = connection_.request("g");
  decodeRegisters();
  return signal;
}

GdbStub::StopSignal GdbStub::runTo(const std::set<Address>& breakpoints, StopSignal deliver) {
  for (const Address address : breakpoints) expectOk(fmt::format("Z0,{:x},1", address));
  const StopSignal signal = resume(deliver == 0 ? "c" : fmt::format("C{:02x}", deliver));
  for (const Address address : breakpoints) expectOk(fmt::format("z0,{:x},1", address));
  return signal;
}

void GdbStub::decodeRegisters() {
  for (const RegisterInfo& info : arch_.registers) {
    if (info.gdb != GdbReg::absent) registers_[info.dwarf] = registerValue(info.gdb, arch_.wordSize);
  }
}

Word GdbStub::registerValue(GdbReg reg, std::size_t size) const {
  const std::size_t start = static_cast<std::size_t>(reg) * arch_.wordSize;
  Word value = 0;
  for (std::size_t i = 0; i < size; ++i) value |= Word{hexByteAt(registerText_, 2 * (start + i))} << (8 * i);
  return value;
}

void GdbStub::setRegister(GdbReg reg, std::size_t size, Word value) {
  const auto number = static_cast<std::size_t>(reg);
  const std::string hex = hexOf({reinterpret_cast<const std::uint8_t*>(&value), size});
  expectOk(fmt::format("P{:x}={}", number, hex));
  registerText_.replace(2 * number * arch_.wordSize, hex.size(), hex);
  decodeRegisters();
}

std::size_t GdbStub::read(Address address, std::span<std::uint8_t> into) const {
  std::size_t done = 0;
  while (done < into.size()) {
    const std::size_t size = std::min(into.size() - done, kTransferBytes - (address + done) % kTransferBytes);
    const std::string reply = connection_.request(fmt::format("m{:x},{:x}", address + done, size));
    if (reply.size() != 2 * size) break;
    for (std::size_t i = 0; i < size; ++i) into[done++] = hexByteAt(reply, 2 * i);
  }
  return done;
}

void GdbStub::write(Address address, ByteView bytes) {
  for (std::size_t done = 0; done < bytes.size(); done += kTransferBytes) {
    const ByteView part = bytes.subspan(done, std::min(kTransferBytes, bytes.size() - done));
    expectOk(fmt::format("M{:x},{:x}:{}", address + done, part.size(), hexOf(part)));
  }
}

void GdbStub::expectOk(const std::string& packet) {
  const std::string reply = connection_.request(packet);
  if (reply != "OK") throw Error("the GDB stub answered '{}' to '{:.20}'", reply, packet);
}

}  // namespace unwindcheck
