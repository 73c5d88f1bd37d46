// The packets are in the appendix "GDB Remote Serial Protocol" of gdb's manual and in lldb's
// docs/lldb-gdb-remote.txt. An empty reply means that a packet is not supported.
#include "backends/debugger/replay_stub.hpp"

#include <boost/algorithm/hex.hpp>
#include <charconv>

#include "trace/gdb/checksum.hpp"

namespace unwindcheck {
namespace {

constexpr std::size_t kMaxReadBytes = 0x2000;
// SIGINT, which a debugger does not try to explain by a breakpoint or a step.
constexpr std::string_view kStopReply = "T02thread:1;";

std::string hex(ByteView bytes) {
  std::string digits;
  boost::algorithm::hex_lower(bytes.begin(), bytes.end(), std::back_inserter(digits));
  return digits;
}

// "1f" or "1f,40".
std::pair<std::uint64_t, std::uint64_t> numbersIn(std::string_view text) {
  std::pair<std::uint64_t, std::uint64_t> numbers;
  const char* next = std::from_chars(text.begin(), text.end(), numbers.first, 16).ptr;
  if (next != text.end()) std::from_chars(next + 1, text.end(), numbers.second, 16);
  return numbers;
}

std::string partOf(std::string_view document, std::uint64_t offset, std::uint64_t size) {
  const std::string_view rest = document.substr(std::min<std::uint64_t>(offset, document.size()));
  return fmt::format("{}{}", rest.size() > size ? 'm' : 'l', rest.substr(0, size));
}

}  // namespace

bool ReplayStub::show(const AddressSpace& space, const Sample& sample) {
  space_ = &space;
  sample_ = &sample;
  areas_ = memoryMap(space, sample);
  const TargetDescription last = std::exchange(description_, {target_, sample.registers});
  return last.xml() == description_.xml();
}

std::string ReplayStub::respond(std::string& received) {
  std::string response;
  for (;;) {
    const std::size_t start = received.find('$');
    const std::size_t end = received.find('#', start);
    if (end == std::string::npos || received.size() < end + 3) return response;
    const std::string_view packet = std::string_view(received).substr(start + 1, end - start - 1);
    const std::string payload = reply(packet);
    response += fmt::format("{}${}#{}", acknowledges_ ? "+" : "", payload, gdbChecksum(payload));
    if (packet == "QStartNoAckMode") acknowledges_ = false;
    received.erase(0, end + 3);
  }
}

std::string ReplayStub::reply(std::string_view packet) const {
  const auto take = [&packet](std::string_view prefix) {
    if (!packet.starts_with(prefix)) return false;
    packet.remove_prefix(prefix.size());
    return true;
  };
  if (packet == "?" || packet == "c" || take("C")) return std::string(kStopReply);
  if (packet == "g") return registerValues(0, description_.registerCount());
  if (take("p")) {
    const std::uint64_t number = numbersIn(packet).first;
    return number < description_.registerCount() ? registerValues(number, number + 1) : "E01";
  }
  if (take("m")) {
    const auto [address, size] = numbersIn(packet);
    return memory(address, std::min(size, kMaxReadBytes));
  }
  if (take("qXfer:features:read:target.xml:")) {
    const auto [offset, size] = numbersIn(packet);
    return partOf(description_.xml(), offset, size);
  }
  if (take("qMemoryRegionInfo:")) return regionAt(numbersIn(packet).first);
  if (take("qSupported"))
    return fmt::format("PacketSize={:x};QStartNoAckMode+;qXfer:features:read+", 2 * kMaxReadBytes);
  if (packet == "qHostInfo") return machineInfo();
  if (packet == "qProcessInfo") return "pid:1;" + machineInfo();
  if (packet == "qC") return "QC1";
  if (packet == "qfThreadInfo") return "m1";
  if (packet == "qsThreadInfo") return "l";
  if (packet == "QStartNoAckMode" || take("H") || take("T")) return "OK";
  return "";
}

std::string ReplayStub::registerValues(std::size_t first, std::size_t end) const {
  std::string values;
  for (std::size_t i = first; i < end; ++i) values += hex(description_.valueOf(i, sample_->registers));
  return values;
}

// As many bytes as there are. Memory comes in whole pages, as in a process: lldb reads aligned blocks, and
// gives up on a block whose first byte is missing.
std::string ReplayStub::memory(Address address, std::size_t size) const {
  Bytes bytes;
  for (const Area& area : areas_) {
    const Address next = address + bytes.size();
    if (next < area.start || next >= area.end) continue;
    const Bytes part = contentOf({next, std::min(area.end, address + size)}, *space_, *sample_);
    bytes.insert(bytes.end(), part.begin(), part.end());
  }
  return bytes.empty() ? "E01" : hex(bytes);
}

// lldb asks whether a return address is executable. A gap is a region without permissions.
std::string ReplayStub::regionAt(Address address) const {
  Address gapEnd = target_.arch->wordMask();
  for (const Area& area : areas_) {
    if (address < area.start) {
      gapEnd = area.start;
      break;
    }
    if (address < area.end)
      return fmt::format("start:{:x};size:{:x};permissions:{};", area.start, area.size(),
                         area.executable ? "rx" : "r");
  }
  return fmt::format("start:{:x};size:{:x};", address, gapEnd - address);
}

std::string ReplayStub::machineInfo() const {
  return fmt::format("triple:{};ptrsize:{};endian:little;",
                     hex(asBytes(debuggingOf(*target_.arch).llvmTriple)), target_.arch->wordSize);
}

}  // namespace unwindcheck
