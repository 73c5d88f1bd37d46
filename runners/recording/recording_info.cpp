#include "recording/recording_info.hpp"

#include <nlohmann/json.hpp>

#include "support/error.hpp"
#include "support/text.hpp"

namespace unwindcheck {

// NOLINTBEGIN(readability-identifier-naming): nlohmann's names
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RecordingInfo::LoadedImage, image, bias)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RecordingInfo, name, tracer, emulator, cpu, ending, signatureMask,
                                   instructions, threads, samples, betweenChains, returnsChecked, leftOut,
                                   images, layouts)
// NOLINTEND(readability-identifier-naming)

std::string toJson(const RecordingInfo& info) {
  nlohmann::json json = info;
  json["arch"] = info.arch->name;
  return json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

RecordingInfo infoFromJson(std::string_view json) {
  try {
    const auto parsed = nlohmann::json::parse(json);
    auto info = parsed.get<RecordingInfo>();
    info.arch = &archNamed(parsed.at("arch").get<std::string>());
    return info;
  } catch (const nlohmann::json::exception& error) {
    throw Error("its description is malformed: {}", error.what());
  }
}

std::string describe(const RecordingInfo& info) {
  std::string text =
      fmt::format("{} on {}, traced by {} under {}: {}\n", printable(info.name), info.arch->name,
                  printable(info.tracer), printable(info.emulator), printable(info.ending));
  text += fmt::format(
      "{} samples ({} between two chains) of {} instructions in {} thread{}; {} returns checked\n",
      withCommas(info.samples), withCommas(info.betweenChains), withCommas(info.instructions),
      withCommas(info.threads), info.threads == 1 ? "" : "s", withCommas(info.returnsChecked));
  for (const std::string& sentence : info.leftOut) text += fmt::format("left out: {}\n", printable(sentence));
  return text;
}

}  // namespace unwindcheck
