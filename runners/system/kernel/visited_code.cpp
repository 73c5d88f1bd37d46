#include "system/kernel/visited_code.hpp"

#include <algorithm>

namespace unwindcheck::kernel {
namespace {

bool holds(const KernelFunction& function, Address address) {
  return address - function.address < function.size;
}

}  // namespace

ImageFunction* VisitedCode::find(Address address) {
  if (const auto next = functions_.upper_bound(address); next != functions_.begin()) {
    ImageFunction& known = std::prev(next)->second;
    if (holds(known.symbol, address)) return &known;
  }
  const auto compiled =
      std::ranges::find_if(compiled_, [&](const auto& function) { return holds(function, address); });
  const std::optional<KernelFunction> symbol =
      compiled != compiled_.end() ? *compiled : symbols_.functionAt(address);
  return symbol ? &(functions_[symbol->address] = {*symbol}) : nullptr;
}

const KernelFunction* VisitedCode::functionAt(Address address) {
  const ImageFunction* function = find(address);
  return function != nullptr ? &function->symbol : nullptr;
}

std::string VisitedCode::describe(Address address) {
  const KernelFunction* function = functionAt(address);
  if (function == nullptr) return fmt::format("{:#x}", address);
  return fmt::format("{:#x} ({}+{:#x})", address, function->name, address - function->address);
}

ByteView VisitedCode::codeAt(Address address) {
  const auto fill = [&](Bytes& code, Address start, std::size_t size) {
    // An instruction may reach over a label.
    code.resize(size + kMaxInstructionBytes);
    code.resize(stub_.read(start, code));
  };
  ImageFunction* function = find(address);
  if (function == nullptr) {
    fill(unnamed_, address, 0);
    return unnamed_;
  }
  const Address offset = address - function->symbol.address;
  if (offset >= function->code.size()) fill(function->code, function->symbol.address, function->symbol.size);
  if (offset >= function->code.size()) throw Error("cannot read the kernel's code at {}", describe(address));
  return ByteView(function->code).subspan(offset);
}

Bytes VisitedCode::image(const Arch& arch) const {
  std::vector<ImageFunction> functions;
  functions.reserve(functions_.size());
  for (const auto& [address, function] : functions_) functions.push_back(function);
  return makeCodeImage(arch, functions);
}

}  // namespace unwindcheck::kernel
