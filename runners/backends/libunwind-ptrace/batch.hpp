// The messages between guest_relay.cpp and the backend in a guest. A request stands alone, with its images,
// since one guest serves many relays in turn.
#pragma once

#include "backends/sdk/adapter.hpp"

namespace unwindcheck {

struct BatchRequest {
  Target target;
  const AddressSpace& space;
  std::span<const Sample> samples;
  std::span<FrameSink> frames;

  Bytes encode() const;
  // Fills `frames`. Throws what the other side threw.
  BackendIdentity takeReply(ByteView reply) const;
};

Bytes replyTo(ByteView request, const AdapterFactory& makeAdapter);
Bytes failureReply(std::string_view cause);

}  // namespace unwindcheck
