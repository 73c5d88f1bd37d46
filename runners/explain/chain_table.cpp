#include "explain/chain_table.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/failures.hpp"
#include "support/text.hpp"

namespace unwindcheck {
namespace {

constexpr std::size_t kInnerFrames = 4;
constexpr std::size_t kFramesAroundFocus = 6;
// A longer name pushes only its own line out.
constexpr std::size_t kWidestColumn = 56;

struct Line {
  std::string label;
  std::string golden;
  std::string answered;
};

std::string answeredText(const Subject& subject, const Hearing& hearing, std::span<const Frame> golden,
                         std::size_t number) {
  if (hearing.outcome != Outcome::answered) return number == 0 ? "(no answer)" : "";
  if (number > hearing.frames.size()) return "";
  if (number == hearing.frames.size()) return hearing.cutOff ? "(and more)" : "(end)";
  Frame frame = hearing.frames[number];
  const auto twin = std::ranges::find(golden, frame.pc, &Frame::pc);
  const bool inImage = subject.layout().findModule(frame.pc) != nullptr;
  if (twin == golden.end() && !inImage) return fmt::format("{:#x} (in no image)", frame.pc);
  // An answer does not tell return addresses from exact ones.
  if (twin != golden.end())
    frame.kind = number < golden.size() && golden[number].pc == frame.pc ? golden[number].kind : twin->kind;
  return addressAndPlace(subject.layout(), frame);
}

std::string faultsAt(const Arch& arch, const Judgement& judgement, std::size_t number) {
  std::string text;
  for (const Fault& fault : judgement.faults) {
    if (fault.frame != number) continue;
    text += fmt::format("{}{}", text.empty() ? "  <- " : "; ", nameOf(fault.verdict));
    if (fault.registers != 0)
      text += fmt::format(" {}", fmt::join(registerNames(arch, fault.registers), ","));
  }
  return text;
}

}  // namespace

std::string addressAndPlace(const Layout& layout, const Frame& frame) {
  return fmt::format("{:#x} {}", frame.pc, printable(layout.placeOf(frame).describe()));
}

std::string chainTable(const Subject& subject, const Hearing& hearing, std::string_view backend,
                       std::optional<std::size_t> focus) {
  const std::vector<Frame> golden = subject.goldenFrames(hearing.judgement.chain);
  const auto isShown = [&](std::size_t number) {
    const std::size_t centre = focus.value_or(0);
    return number < kInnerFrames || std::max(number, centre) - std::min(number, centre) <= kFramesAroundFocus;
  };
  const std::size_t count = std::max(golden.size(), hearing.frames.size() + (hearing.cutOff ? 1 : 0));
  std::vector<Line> lines{{"", "golden", printable(backend)}};
  for (std::size_t number = 0; number < count; ++number) {
    if (!isShown(number)) {
      const std::size_t first = number;
      while (number + 1 < count && !isShown(number + 1)) ++number;
      lines.push_back({"", fmt::format("({} more)", withCommas(number - first + 1))});
      continue;
    }
    Line& line = lines.emplace_back(Line{fmt::format("{} #{}", number == focus ? '>' : ' ', number)});
    if (number < golden.size()) line.golden = addressAndPlace(subject.layout(), golden[number]);
    if (number == golden.size()) line.golden = "(end)";
    line.answered =
        answeredText(subject, hearing, golden, number) + faultsAt(subject.arch(), hearing.judgement, number);
  }

  std::size_t labelWidth = 0;
  std::size_t width = 0;
  for (const Line& line : lines) {
    labelWidth = std::max(labelWidth, line.label.size());
    if (line.golden.size() <= kWidestColumn) width = std::max(width, line.golden.size());
  }
  std::string text;
  for (const Line& line : lines) {
    text += fmt::format("{:{}}  {:{}}   {}", line.label, labelWidth, line.golden, width, line.answered);
    text.erase(text.find_last_not_of(' ') + 1) += '\n';
  }
  return text;
}

}  // namespace unwindcheck
