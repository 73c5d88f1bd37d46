#include "backends/perf/script_output.hpp"

#include <charconv>

#include "support/error.hpp"
#include "support/wording.hpp"

namespace unwindcheck {
namespace {

class Line {
 public:
  explicit Line(std::string_view text) : whole_(text), rest_(text) {}

  bool atEnd() const { return rest_.find_first_not_of(" \t") == std::string_view::npos; }

  // "1.000020:" is sample 20.
  std::uint64_t sampleNumber() {
    constexpr std::uint64_t kPerSecond = 1'000'000;
    const std::uint64_t seconds = number(10, ".");
    return (seconds - 1) * kPerSecond + number(10, ":");
  }

  // "19b (/images/0/leaf)"
  PrintedFrame frame() {
    const Address address = number(16, " (");
    if (!rest_.ends_with(')')) throw unknown();
    return {address, rest_.substr(0, rest_.size() - 1)};
  }

  Error unknown() const { return Error("perf printed an unexpected line: {}", shortened(printable(whole_))); }

 private:
  std::uint64_t number(int base, std::string_view after) {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t"), rest_.size()));
    std::uint64_t value = 0;
    const auto [end, failure] = std::from_chars(rest_.begin(), rest_.end(), value, base);
    rest_ = {end, rest_.end()};
    if (failure != std::errc() || !rest_.starts_with(after)) throw unknown();
    rest_.remove_prefix(after.size());
    return value;
  }

  std::string_view whole_;
  std::string_view rest_;
};

}  // namespace

std::vector<PrintedChain> parseScriptOutput(std::string_view output, std::size_t samples) {
  std::vector<PrintedChain> chains;
  while (!output.empty()) {
    const std::string_view text = output.substr(0, output.find('\n'));
    output.remove_prefix(std::min(text.size() + 1, output.size()));
    Line line(text);
    if (line.atEnd()) continue;
    if (text.starts_with('\t') && !chains.empty()) {
      chains.back().push_back(line.frame());
      continue;
    }
    if (line.sampleNumber() != chains.size()) throw line.unknown();
    chains.emplace_back();
    if (!line.atEnd()) chains.back().push_back({line.frame().address, {}});
  }
  if (chains.size() != samples)
    throw Error("perf printed {} of {}", chains.size(), counted(samples, "sample"));
  return chains;
}

}  // namespace unwindcheck
