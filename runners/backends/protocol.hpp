// The messages between the tool and a backend, for both sides. docs/backend-protocol.md has the layout.
#pragma once

#include <optional>

#include "backends/identity.hpp"
#include "recording/sample.hpp"
#include "support/wire.hpp"

namespace unwindcheck {

constexpr std::uint64_t kProtocolVersion = 1;
// An identity, a refusal, and the detail of an answer are no longer than this.
constexpr std::size_t kMaxTextBytes = 4096;

enum class MessageKind : std::uint8_t {
  hello = 1,
  layout = 2,
  sample = 3,
  dropCaches = 4,
  endOfBatch = 5,
  identity = 0x81,
  refusal = 0x82,
  answer = 0x83,
  unsupported = 0x84,
};

struct Message {
  MessageKind kind;
  ByteView body;
};

// Appends a message whose body `writeBody` writes to `out`.
template <typename WriteBody>
void writeMessage(WireWriter& out, MessageKind kind, const WriteBody& writeBody) {
  const std::size_t sizeField = out.size();
  out.fixed(std::uint32_t{0});
  out.fixed(kind);
  const std::size_t body = out.size();
  writeBody();
  out.overwrite(sizeField, static_cast<std::uint32_t>(out.size() - body));
}

// Cuts what comes from a descriptor into messages.
class MessageBuffer {
 public:
  // The next message if all of it has come; it is valid until `fill`. Throws if it is longer than `maxBody`.
  std::optional<Message> take(std::size_t maxBody);
  // Reads once. False at the end of the input.
  bool fill(int descriptor);

 private:
  Bytes buffer_;
  std::size_t begin_ = 0;
  std::size_t end_ = 0;
};

// What all the samples of a session have in common.
struct Target {
  const Arch* arch = nullptr;
  // The bits of a return address that pointer authentication may set.
  Word signatureMask = 0;
};

// Part of a file, where it was loaded.
struct Mapping {
  Address start = 0;
  std::uint64_t size = 0;
  std::uint64_t offset = 0;
  bool executable = false;

  bool operator==(const Mapping&) const = default;
};

// Where an unwind table is. The size is 0 if there is none.
struct Extent {
  std::uint64_t start = 0;
  std::uint64_t size = 0;

  bool operator==(const Extent&) const = default;
};

// A module as a backend gets it. Addresses are run-time addresses.
struct ModuleFile {
  std::string name;
  std::string path;
  Address bias = 0;
  std::vector<Mapping> mappings;
  Extent ehFrameHeader;
  Extent ehFrame;
  // It is not loaded, so it starts at an offset in the file. A compressed one is left out.
  Extent debugFrame;

  bool operator==(const ModuleFile&) const = default;
};

// The frames of one sample, as they travel.
struct Unwound {
  std::vector<Frame> frames;
  bool cutOff = false;
  std::string detail;
  // The unwinder faulted or looped, and the backend survived that.
  bool crashed = false;

  bool operator==(const Unwound&) const = default;
};

void writeHello(WireWriter& out, const Target& target);
Target readHello(ByteView body);

void writeIdentity(WireWriter& out, const BackendIdentity& identity);
BackendIdentity readIdentity(ByteView body);

void writeLayout(WireWriter& out, std::span<const ModuleFile> modules);
std::vector<ModuleFile> readLayout(ByteView body);

// `serial` counts the samples that the process has answered before.
void writeAnswer(WireWriter& out, std::uint64_t serial, const Unwound& answer);
void readAnswer(ByteView body, const Arch& arch, std::uint64_t serial, std::size_t frameLimit,
                Unwound& answer);
std::size_t maxAnswerBytes(std::size_t frameLimit);

}  // namespace unwindcheck
