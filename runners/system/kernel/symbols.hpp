#pragma once

#include <map>
#include <optional>

#include "arch/arch.hpp"
#include "system/kernel/messages.hpp"

namespace unwindcheck::kernel {

// /proc/kallsyms. Symbols name places and tell where to stop; no frame of a golden chain comes from them.
class Symbols {
 public:
  explicit Symbols(std::string_view kallsyms);

  // Of code or data.
  std::optional<Address> addressOf(std::string_view name) const;
  // It reaches to the next symbol.
  std::optional<KernelFunction> functionAt(Address address) const;

 private:
  struct Symbol {
    Address address;
    std::string name;
    bool isCode;
  };

  // By address; of aliases, the plainest name of code comes last.
  std::vector<Symbol> symbols_;
};

}  // namespace unwindcheck::kernel
