#pragma once

#include "system/kernel/code_image.hpp"
#include "system/kernel/symbols.hpp"
#include "trace/gdb/kernel_stepper.hpp"

namespace unwindcheck::kernel {

// The kernel's functions that have run under one setup, each as it was when first entered.
class VisitedCode : public KernelGuest {
 public:
  VisitedCode(const GdbStub& stub, const Symbols& symbols, const std::vector<KernelFunction>& compiled)
      : stub_(stub), symbols_(symbols), compiled_(compiled) {}

  std::size_t read(Address address, std::span<std::uint8_t> into) const override {
    return stub_.read(address, into);
  }
  bool isCode(Address address) override { return find(address) != nullptr; }
  std::string describe(Address address) override;
  ByteView codeAt(Address address) override;

  // Null outside all functions. One that never runs gets into the image with its name alone.
  const KernelFunction* functionAt(Address address);
  Bytes image(const Arch& arch) const;

 private:
  ImageFunction* find(Address address);

  const GdbStub& stub_;
  const Symbols& symbols_;
  std::vector<KernelFunction> compiled_;
  std::map<Address, ImageFunction> functions_;
  Bytes unnamed_;
};

}  // namespace unwindcheck::kernel
