#pragma once

#include "backends/debugger/target_description.hpp"
#include "formats/core/memory_map.hpp"

namespace unwindcheck {

// The target's side of the GDB remote protocol, for one thread that is always stopped at the sample on show.
// It runs nothing and refuses every write.
class ReplayStub {
 public:
  explicit ReplayStub(const Target& target) : target_(target), description_(target, {}) {}

  // Both must live until the next call. False if the sample needs another target description than the last,
  // which a debugger reads only when it connects.
  bool show(const AddressSpace& space, const Sample& sample);

  void startConnection() { acknowledges_ = true; }
  // Takes the whole packets from the start of `received`, and returns what to send back.
  std::string respond(std::string& received);

 private:
  std::string reply(std::string_view packet) const;
  std::string registerValues(std::size_t first, std::size_t end) const;
  std::string memory(Address address, std::size_t size) const;
  std::string regionAt(Address address) const;
  std::string machineInfo() const;

  Target target_;
  TargetDescription description_;
  const AddressSpace* space_ = nullptr;
  const Sample* sample_ = nullptr;
  std::vector<Area> areas_;
  bool acknowledges_ = true;
};

}  // namespace unwindcheck
