#include <charconv>

#include "cli/selection_options.hpp"
#include "cli/subcommands.hpp"
#include "cli/verbatim.hpp"
#include "formats/core/core_export.hpp"
#include "formats/perf_data.hpp"
#include "judge/shell_words.hpp"
#include "recording/perf_window.hpp"
#include "recording/reader.hpp"
#include "support/wording.hpp"

namespace unwindcheck {
namespace {

struct ExportOptions {
  std::string recording;
  std::string format;
  std::string output;
  std::vector<std::string> samples;
  // Of the format perf.
  std::string registers = "all";
  std::optional<std::string> kernel;
  std::optional<std::size_t> stackSize;
};

// The samples that --sample names; without it, all.
class ChosenSamples {
 public:
  ChosenSamples(const Recording& recording, const std::vector<std::string>& ranges) : recording_(recording) {
    const std::uint64_t count = recording.info().samples;
    if (count == 0) throw Error("{} has no sample to export", recording.path().string());
    for (const std::string& text : ranges) {
      const Range range = ranges_.emplace_back(parse(text));
      if (range.last >= count) {
        throw Error("there is no sample {}: {} has {}, counted from 0", range.last, recording.path().string(),
                    count);
      }
    }
    if (ranges_.empty()) ranges_.push_back({0, count - 1});
  }

  // Calls `visit(number, entry)` in the recording's order.
  template <typename Visit>
  void forEach(const Visit& visit) const {
    const std::uint64_t last = std::ranges::max(ranges_, {}, &Range::last).last;
    EntryReader reader(recording_);
    for (std::uint64_t number = 0; const Entry* entry = number <= last ? reader.next() : nullptr; ++number) {
      const auto holds = [number](Range range) { return range.first <= number && number <= range.last; };
      if (std::ranges::any_of(ranges_, holds)) visit(number, *entry);
    }
  }

 private:
  struct Range {
    std::uint64_t first;
    std::uint64_t last;
  };

  static Range parse(std::string_view text) {
    const auto number = [](std::string_view digits) -> std::optional<std::uint64_t> {
      std::uint64_t value = 0;
      const auto [end, failure] = std::from_chars(digits.begin(), digits.end(), value);
      return failure == std::errc() && end == digits.end() ? std::optional(value) : std::nullopt;
    };
    const std::size_t dash = text.find('-');
    const auto first = number(text.substr(0, dash));
    const auto last = dash == std::string_view::npos ? first : number(text.substr(dash + 1));
    if (!first || !last || *last < *first)
      throw Error("--sample takes a number or a rising range such as 40-43, not '{}'", text);
    return {*first, *last};
  }

  const Recording& recording_;
  std::vector<Range> ranges_;
};

// The output as a word that no program takes for an option.
std::string argumentFor(const Path& path) { return path.native().starts_with('-') ? "." / path : path; }

// Whether a frame of the golden chain lies where the stack copy does not reach.
bool outgrows(const Arch& arch, const Entry& entry, std::size_t stackSize) {
  const std::size_t copied = perfWindow(arch, entry.sample, stackSize).size();
  return std::ranges::any_of(entry.truth.chains.front().callers, [&](const Frame& frame) {
    return frame.sp - entry.sample.registers[arch.sp] > copied;
  });
}

RegisterChoice registerChoice(std::string_view name) {
  if (name == nameOf(RegisterChoice::all)) return RegisterChoice::all;
  return name == nameOf(RegisterChoice::minimal) ? RegisterChoice::minimal : RegisterChoice::odd;
}

void exportPerf(const Recording& recording, const ChosenSamples& samples, const ExportOptions& options) {
  const Arch& arch = recording.arch();
  const Arch& kernel = options.kernel ? archNamed(*options.kernel) : arch;
  const PerfMask mask = perfMask(arch, kernel, registerChoice(options.registers));
  const std::vector<Layout> layouts = recording.loadLayouts();

  OutputFolder folder(options.output);
  PerfImages images(folder);
  const FileDescriptor file = folder.create("perf.data");
  PerfDataWriter writer(file.get(), images,
                        {&arch, &kernel, Path(recording.info().name).filename(), {mask}, options.stackSize});
  std::uint64_t written = 0;
  std::uint64_t incomplete = 0;
  samples.forEach([&](std::uint64_t number, const Entry& entry) {
    writer.add(layouts[entry.layout], entry.sample, {number, entry.thread});
    ++written;
    if (outgrows(arch, entry, options.stackSize.value_or(kMaxPerfStackBytes))) ++incomplete;
  });
  writer.finish();
  folder.keep();

  const std::string data = argumentFor(folder.path() / "perf.data");
  fmt::print("Wrote {} to {}.\n", counted(written, "sample"), printable(data));
  if (incomplete != 0) {
    fmt::print("In {} the chain goes beyond the stack copy: the stack is too deep, or there are several.\n",
               counted(incomplete, "sample"));
  }
  fmt::print("To open it:\n  {}\n",
             joinShellWords({"perf", "script", "--input", data, "--symfs", argumentFor(folder.path())}));
}

// Each core is a file of at least 12 KiB, and a recording may have millions of samples.
constexpr std::uint64_t kDefaultCores = 1000;

void exportCores(const Recording& recording, const ChosenSamples& samples, const ExportOptions& options) {
  const std::uint64_t stride =
      options.samples.empty() ? (recording.info().samples - 1) / kDefaultCores + 1 : 1;
  OutputFolder folder(options.output);
  CoreExport cores(recording, folder);
  std::uint64_t written = 0;
  std::optional<std::size_t> greatestDepth;
  CoreExport::Files example;
  samples.forEach([&](std::uint64_t number, const Entry& entry) {
    if (number % stride != 0) return;
    const CoreExport::Files files = cores.add(number, entry);
    ++written;
    if (const std::size_t depth = entry.truth.chains.front().callers.size(); depth > greatestDepth) {
      greatestDepth = depth;
      example = files;
    }
  });
  folder.keep();

  fmt::print("Wrote {} to {}; core.N is sample N.\n", counted(written, "core file"),
             printable(folder.path().string()));
  if (stride > 1)
    fmt::print("That is one sample in {}; --sample chooses others, or all.\n", withCommas(stride));
  const std::string core = argumentFor(folder.path() / example.core);
  std::vector<std::string> gdb{"gdb-multiarch", "--core", core};
  if (!example.program.empty()) gdb.push_back(argumentFor(folder.path() / example.program));
  fmt::print("To open {}:\n  {}\n  {}\n", written == 1 ? "it" : "the deepest", joinShellWords(gdb),
             joinShellWords({"eu-stack", "--core", core}));
}

void exportRecording(const ExportOptions& options) {
  const Recording recording(options.recording);
  const ChosenSamples samples(recording, options.samples);
  if (options.format == "perf") exportPerf(recording, samples, options);
  if (options.format == "core") exportCores(recording, samples, options);
}

}  // namespace

void addExport(CLI::App& app) {
  const auto options = std::make_shared<ExportOptions>();
  CLI::App* command = app.add_subcommand("export", "Write a recording in a format that other tools read");
  command->add_option("RECORDING", options->recording, "A file that `record` wrote")->required();
  command->add_option("--format", options->format, "What to write")
      ->check(CLI::IsMember({"perf", "core"}))
      ->required();
  command->add_option("-o,--output", options->output, "A new or empty folder")->type_name("PATH")->required();
  addValue(*command, "--sample", options->samples, "N|A-B", "Only these samples; repeatable")->delimiter(',');
  command->add_option("--registers", options->registers, "perf: the registers that each sample holds")
      ->check(CLI::IsMember({"all", "minimal", "odd"}))
      ->capture_default_str();
  command->add_option("--kernel", options->kernel, "perf: as a kernel of this architecture would record it")
      ->type_name("ARCH");
  command
      ->add_option("--stack-size", options->stackSize,
                   "perf: copy this much stack, as `--call-graph dwarf,BYTES` does")
      ->type_name("BYTES")
      ->transform(decimal());
  command->footer(
      "Examples:\n"
      "  unwindcheck export app.ucr --format core --sample 120 -o app-core\n"
      "  unwindcheck export app.ucr --format perf -o app-perf\n"
      "  unwindcheck export app.ucr --format perf --sample 40-43 --kernel x86_64 -o app-perf");
  command->callback([options, command] {
    for (const char* name : {"--registers", "--kernel", "--stack-size"}) {
      if (options->format != "perf" && command->count(name) != 0)
        throw Error("{} is for --format perf; leave it out", name);
    }
    exportRecording(*options);
  });
}

}  // namespace unwindcheck
