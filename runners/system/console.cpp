#include "system/console.hpp"

#include <deque>
#include <sstream>

#include "support/text.hpp"
#include "system/init_protocol.hpp"

namespace unwindcheck {
namespace {

// Enough for a panic with its call trace.
constexpr std::size_t kLinesShown = 40;

// Nothing until the line is whole.
std::optional<std::string> restOfLine(std::string_view console, std::string_view start) {
  const std::size_t found = console.find(start);
  const std::size_t end = console.find_first_of("\r\n", found);
  if (end == std::string_view::npos) return std::nullopt;
  return printable(console.substr(found + start.size(), end - found - start.size()));
}

}  // namespace

std::optional<std::string> fatalEventIn(std::string_view console) {
  if (auto cause = restOfLine(console, kCannotStart)) return cause;
  const std::optional<std::string> panic = restOfLine(console, "Kernel panic - not syncing: ");
  if (!panic) return std::nullopt;
  const bool foundNoInit =
      panic->starts_with("VFS: Unable to mount root") || panic->starts_with("No working init");
  return fmt::format("the kernel panicked: {}{}", *panic,
                     foundNoInit ? "; build it with CONFIG_BLK_DEV_INITRD=y and CONFIG_BINFMT_ELF=y" : "");
}

std::optional<std::string> programEndIn(std::string_view console) {
  return restOfLine(console, kProgramEnded);
}

std::string endOf(std::string_view console) {
  std::istringstream lines{std::string(console)};
  std::deque<std::string> last;
  for (std::string line; std::getline(lines, line);) {
    std::erase(line, '\r');
    if (!line.empty()) last.push_back(line);
    if (last.size() > kLinesShown) last.pop_front();
  }
  std::string text;
  for (const std::string& line : last) text += "\n  | " + printable(line);
  return text;
}

}  // namespace unwindcheck
