#include <CLI/CLI.hpp>
#include <cmath>

#include "backends/library_backend.hpp"
#include "cli/subcommands.hpp"
#include "cli/verbatim.hpp"
#include "explain/finding_report.hpp"
#include "source/source_backend.hpp"
#include "support/error.hpp"

namespace unwindcheck {
namespace {

struct ExplainOptions {
  std::string id;
  std::vector<std::string> recordings;
  std::optional<std::string> sample;
  std::optional<std::string> source;
  std::optional<std::string> perf;
  std::optional<std::string> backendCommand;
  std::optional<std::string> backendLibrary;
  std::optional<std::string> baseline;
  std::optional<std::string> output;
  std::optional<double> timeout;
};

// A line of a baseline will do: its quotes and what follows the id are dropped.
FindingId parseId(const std::string& text) {
  const std::size_t start = std::min(text.find_first_not_of(" \t\"'"), text.size());
  const FindingId id = FindingId::parse(text.substr(start, text.find_first_of(" \t\r\n\"'", start) - start));
  if (id.isPattern()) throw Error("{} is a pattern; take one finding's id from `check --json`", id.text());
  return id;
}

void requireUsableOutput(const Path& output, const Path& recording) {
  if (output.empty()) throw Error("a file name is empty; name a file");
  requireWritable(output);
  if (std::error_code absent; equivalent(output, recording, absent))
    throw Error("-o would overwrite {}; name another file", recording.string());
}

void explain(const ExplainOptions& options) {
  FindingQuery query{.id = parseId(options.id), .baseline = options.baseline, .excerpt = options.output};
  if (options.sample) query.sample = parseNumber(*options.sample);
  query.recording = recordingOf(query.id, {options.recordings.begin(), options.recordings.end()});
  if (query.excerpt) requireUsableOutput(*query.excerpt, query.recording.path);

  if (options.source) query.backendWords = {"--source", *options.source};
  if (options.perf) query.backendWords = {"--perf", *options.perf};
  if (options.backendCommand) query.backendWords = {"--backend-command", *options.backendCommand};
  if (options.backendLibrary) query.backendWords = {"--backend-library", *options.backendLibrary};
  query.isBuiltIn = query.backendWords.empty();
  if (options.timeout) {
    if (std::isnan(*options.timeout)) throw Error("--timeout takes a number of seconds");
    query.options.timeout =
        std::chrono::ceil<std::chrono::milliseconds>(std::chrono::duration<double>(*options.timeout));
    query.backendWords.insert(query.backendWords.end(), {"--timeout", fmt::format("{}", *options.timeout)});
  }

  std::vector<std::string> names;
  if (!options.backendCommand) names.push_back(unescape(query.id.backend));
  std::set<std::string> hosts;
  if (!query.id.host.empty()) hosts.insert(query.id.host);
  const BackendSource backend =
      options.backendLibrary ? libraryBackend({&*options.backendLibrary, 1})
      : options.perf         ? perfBackend(*options.perf, names)
      : options.source       ? buildBackend(*options.source, names, {&query.recording, 1},
                                      hosts.empty() ? machineHost() : query.id.host)
                             : selectBackends(names, options.backendCommand, Tier::quick, hosts).front();
  query.backend = backend(*query.id.arch);
  fmt::print("{}", reportFinding(query));
}

}  // namespace

void addExplain(CLI::App& app) {
  const auto options = std::make_shared<ExplainOptions>();
  CLI::App* command = app.add_subcommand("explain", "Show where and why an unwinder goes wrong in a finding");
  command->footer(
      "Examples:\n"
      "  unwindcheck explain libdw:x86_64:compiled/alloca:fill:missing-register:unwinder\n"
      "  unwindcheck explain ID --source ~/src/libunwind -o fault.ucr\n"
      "  unwindcheck explain ID app.ucr --sample 120");
  command->add_option("ID", options->id, "A finding, as `check` prints it")->required();
  command->add_option("RECORDING", options->recordings, "Files or folders; by default, the shipped corpus");
  command->add_option("--sample", options->sample, "This sample, instead of the finding's first")
      ->transform(decimal())
      ->type_name("N");
  command->add_option("--backend-command", options->backendCommand, "A backend of your own, as for `check`")
      ->type_name("CMD");
  command->add_option("--source", options->source, "Build and ask this tree or tarball, as for `check`")
      ->type_name("DIR")
      ->excludes("--backend-command");
  command
      ->add_option("--backend-library", options->backendLibrary,
                   "An in-process unwinder of your own, as for `check`")
      ->type_name("LIB.so")
      ->excludes("--backend-command", "--source");
  command->add_option("--perf", options->perf, "Ask this perf binary, as for `check`")
      ->type_name("PATH")
      ->excludes("--backend-command", "--backend-library", "--source");
  command->add_option("--baseline", options->baseline, "Known findings, instead of the shipped ones")
      ->type_name("FILE");
  command->add_option("-o,--output", options->output, "Write a small recording that shows the fault")
      ->type_name("FILE");
  command->add_option("--timeout", options->timeout, "How long the backend may take over one sample")
      ->check(CLI::Range(0.001, 86400.0).description(""))
      ->type_name("SECONDS");
  command->callback([options] { explain(*options); });
}

}  // namespace unwindcheck
