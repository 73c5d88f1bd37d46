#pragma once

#include "arch/debugging.hpp"
#include "backends/protocol.hpp"

namespace unwindcheck {

// The registers of the machine that a sample came from, as the GDB remote protocol presents them.
class TargetDescription {
 public:
  TargetDescription(const Target& target, const Registers& registers);

  const std::string& xml() const { return xml_; }
  std::size_t registerCount() const { return registers_.size(); }
  Bytes valueOf(std::size_t number, const Registers& registers) const;

 private:
  const Arch* arch_;
  std::vector<DescribedRegister> registers_;
  std::string xml_;
};

}  // namespace unwindcheck
