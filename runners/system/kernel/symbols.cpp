#include "system/kernel/symbols.hpp"

#include <algorithm>
#include <charconv>
#include <tuple>

namespace unwindcheck::kernel {
namespace {

// The last symbol before a gap would else cover it all.
constexpr Address kLargestFunction = 65536;

}  // namespace

// A line is "ADDRESS TYPE NAME", and for a module "\t[MODULE]" too.
Symbols::Symbols(std::string_view kallsyms) {
  while (!kallsyms.empty()) {
    const std::string_view line = kallsyms.substr(0, kallsyms.find('\n'));
    kallsyms.remove_prefix(std::min(kallsyms.size(), line.size() + 1));
    Address address = 0;
    const std::string_view rest(std::from_chars(line.begin(), line.end(), address, 16).ptr, line.end());
    if (rest.size() < 4 || rest[0] != ' ')
      throw Error("the guest's /proc/kallsyms has the line '{:.60}'", line);
    symbols_.push_back({address, std::string(rest.substr(3, rest.find('\t') - 3)),
                        std::string_view("tTwW").find(rest[1]) != std::string_view::npos});
  }
  std::ranges::sort(symbols_, {}, [](const Symbol& symbol) {
    // Such as __entry_text_start.
    const bool marksSection = symbol.name.ends_with("text_start") || symbol.name.ends_with("text_end");
    return std::tuple(symbol.address, symbol.isCode, !marksSection, ~symbol.name.find_first_not_of('_'),
                      ~symbol.name.size(), std::string_view(symbol.name));
  });
}

std::optional<Address> Symbols::addressOf(std::string_view name) const {
  const auto found = std::ranges::find(symbols_, name, &Symbol::name);
  return found == symbols_.end() ? std::nullopt : std::optional(found->address);
}

std::optional<KernelFunction> Symbols::functionAt(Address address) const {
  const auto next = std::ranges::upper_bound(symbols_, address, {}, &Symbol::address);
  if (next == symbols_.begin()) return std::nullopt;
  const Symbol& symbol = *std::prev(next);
  if (!symbol.isCode || address - symbol.address >= kLargestFunction) return std::nullopt;
  const Address size = next == symbols_.end() ? kLargestFunction : next->address - symbol.address;
  return KernelFunction{symbol.name, symbol.address, std::min(size, kLargestFunction)};
}

}  // namespace unwindcheck::kernel
