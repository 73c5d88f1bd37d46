#include "judge/baseline.hpp"

#include <fmt/format.h>

#include "support/error.hpp"

namespace unwindcheck {
namespace {

// A TOML basic string, of several lines if the text has them.
std::string tomlString(std::string_view text) {
  const std::string_view quote = text.find('\n') == std::string_view::npos ? R"(")" : R"(""")";
  std::string result = fmt::format("{}{}", quote, quote.size() > 1 ? "\n" : "");
  for (const char character : text) {
    if (character == '"' || character == '\\') result += '\\';
    if (character != '\n' && std::iscntrl(static_cast<unsigned char>(character)) != 0) {
      result += fmt::format("\\u{:04X}", int{character});
    } else {
      result += character;
    }
  }
  return result += quote;
}

}  // namespace

BaselineEntry BaselineEntry::parse(std::string_view line) {
  std::vector<std::string_view> terms = split(line, ' ');
  std::erase(terms, "");
  if (terms.empty()) throw Error("an entry is empty; remove it");
  BaselineEntry entry{FindingId::parse(terms[0])};
  const Arch& arch = *entry.id.arch;
  for (const std::string_view term : std::span(terms).subspan(1)) {
    if (term.find_first_of("#=") != std::string_view::npos) {
      parseFailure(arch, term, entry.pinned);
    } else {
      for (const std::string_view name : split(term, ',')) entry.registers |= registerNamed(arch, name);
    }
  }
  if (!entry.pinned.empty() && (entry.registers != 0 || entry.id.isPattern()))
    throw Error("sample numbers go neither with a wildcard nor with a list of registers; remove one of them");
  return entry;
}

std::string BaselineEntry::pins() const {
  return describe(*id.arch, pinned) + fmt::to_string(fmt::join(registerNames(*id.arch, registers), ","));
}

std::string BaselineEntry::text() const {
  return pinned.empty() && registers == 0 ? id.text() : id.text() + ' ' + pins();
}

std::string formatBaseline(const Baseline& baseline) {
  std::string text = fmt::format("{}format = {}\n", baseline.commentsAbove, kBaselineFormat);
  if (!baseline.recordings.empty()) {
    text += "recordings = [\n";
    for (const std::string& name : baseline.recordings) text += fmt::format("  {},\n", tomlString(name));
    text += "]\n";
  }
  for (const ReasonGroup& group : baseline.groups) {
    if (group.entries.empty()) continue;
    text += fmt::format("\n{}[[known]]\nreason = {}\nfindings = [\n", group.commentsAbove,
                        tomlString(group.reason));
    std::map<std::string, const BaselineEntry*> sorted;
    for (const BaselineEntry& entry : group.entries) sorted[entry.text()] = &entry;
    for (const auto& [line, entry] : sorted) {
      text += fmt::format("{}  \"{}\",{}{}\n", entry->commentsAbove, line,
                          entry->commentBeside.empty() ? "" : "  ", entry->commentBeside);
    }
    text += "]\n";
  }
  return text + baseline.commentsBelow;
}

}  // namespace unwindcheck
