#include "explain/finding_report.hpp"

#include <algorithm>

#include "explain/excerpt.hpp"
#include "explain/explanation.hpp"
#include "judge/baseline_store.hpp"
#include "judge/engine.hpp"
#include "judge/shell_words.hpp"
#include "support/suggestion.hpp"
#include "support/wording.hpp"

namespace unwindcheck {
namespace {

using Words = std::vector<std::string>;

bool isAboutOrder(const FindingId& id) { return id.verdict == Verdict::orderDependent; }

// What `check` finds in one recording.
Run checkAlone(const FindingQuery& query, const SelectedRecording& recording) {
  const Engine engine({recording}, {[&](const Arch&) { return query.backend; }},
                      {.backend = query.options,
                       .pinOwnRecordings = true,
                       .otherOrders = isAboutOrder(query.id) ? OtherOrders::all : OtherOrders::committed});
  const std::string name = engine.contestants().front().run.backend.name;
  if (escapeName(name) != query.id.backend)
    throw Error("the backend calls itself {}, but the finding is one of {}; correct either", name,
                query.id.backend);
  return engine.run([](std::uint64_t, std::uint64_t) {}).front();
}

const Finding* findIn(const std::vector<Finding>& findings, const FindingId& id) {
  const auto found = std::ranges::find(findings, id, &Finding::id);
  return found == findings.end() ? nullptr : &*found;
}

Error absenceOf(const FindingId& id, const Results& results) {
  const Run& run = results.runs.front();
  const std::string backend = run.backend.name + ' ' + run.backend.version;
  if (findIn(results.fixed, id) != nullptr)
    return Error(
        "the baseline lists this finding, but {} does not have it; --sample N shows an answer anyway",
        backend);
  Words ids;
  for (const Finding& finding : run.findings) ids.push_back(finding.id.text());
  return Error("{} has no such finding in {}{}; give the --source or --backend-command that `check` had",
               backend, run.caseName, didYouMean(id.text(), ids));
}

// A regression inside a known finding is in the samples that it has gained.
std::uint64_t telltaleSample(const Finding& finding) {
  if (finding.worse.starts_with('#')) {
    Failures gained;
    for (const std::string_view term : split(finding.worse, ' '))
      parseFailure(*finding.id.arch, term, gained);
    return samplesOf(gained).front();
  }
  return samplesOf(finding.failures).front();
}

std::string standingOf(const Finding& finding, const Run& run) {
  const SampleSet listed = samplesOf(finding.failures);
  std::string text =
      fmt::format("The finding has {}: {}{}\n", counted(finding.samples, "sample"), shortened(listed.text()),
                  listed.size() < finding.samples ? " and more" : "");
  if (isAboutOrder(finding.id)) text += fmt::format("The first is {}.\n", printable(finding.detail));
  if (!finding.mixUp.empty())
    text += fmt::format("{} {}. That fits each of its answers for this recording.\n", run.backend.name,
                        finding.mixUp);
  if (!finding.worse.empty())
    text += fmt::format("It is worse than the baseline by {}\n", shortened(finding.worse));
  if (finding.isNew() && finding.worse.empty())
    text += fmt::format("No baseline for {} lists it.\n",
                        printable(run.backend.name + ' ' + run.backend.version));
  if (!finding.reason.empty() && finding.reason != sentenceOf(finding.id.cause))
    text += fmt::format("The baseline's reason: {}\n", printable(finding.reason));
  return text;
}

std::string commandLine(Words words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
  return printable(joinShellWords(words));
}

std::string repeatCommand(const FindingQuery& query, std::uint64_t sample) {
  Words words{"unwindcheck", "explain", query.id.text()};
  if (query.recording.origin == Origin::own) words.push_back(query.recording.path);
  words.insert(words.end(), {"--sample", std::to_string(sample)});
  if (query.baseline) words.insert(words.end(), {"--baseline", *query.baseline});
  return fmt::format("To repeat this: {}\n", commandLine(words, query.backendWords));
}

// Writes it, and then tries whether it does its job.
std::string excerptNote(const FindingQuery& query, const Subject& subject,
                        const Investigation& investigation) {
  const Path& path = *query.excerpt;
  FindingId id = query.id;
  id.caseName = escapeName(writeExcerpt(subject, investigation, path));
  const SelectedRecording written = selectRecordings({.paths = {path}}).front();
  std::string text = fmt::format("\nWrote {}: {} bytes, with sample {}", printable(path.string()),
                                 withCommas(file_size(path)), subject.number());
  if (investigation.priming)
    text += fmt::format(" and, to fill the cache before it, {}",
                        counted(investigation.priming->samples.size(), "other"));
  if (findIn(checkAlone(query, written).findings, id) == nullptr) {
    return text + fmt::format(".\nThe fault does NOT repeat from that file alone; attach {} instead.\n",
                              printable(weakly_canonical(query.recording.path).string()));
  }
  Words words{"unwindcheck", "check", path};
  if (isAboutOrder(id)) words.emplace_back("--every-order");
  if (query.isBuiltIn) words.insert(words.end(), {"--backend", query.backend.name});
  text += fmt::format(".\nThe fault repeats from that file alone, as {}:\n  {}\n", id.text(),
                      commandLine(words, query.backendWords));
  return text +
         fmt::format("That passes unless the unwinder is to blame. This shows the fault in any case:\n  {}\n",
                     commandLine({"unwindcheck", "explain", id.text(), path}, query.backendWords));
}

}  // namespace

SelectedRecording recordingOf(const FindingId& id, const std::vector<Path>& paths) {
  Words cases;
  std::vector<RecordingFilter> places{{paths}};
  if (paths.empty()) {
    if (hasFullTier()) places.push_back({.tier = Tier::full});
    for (const Path& folder : latestSystemRecordings()) places.push_back({{folder}});
  }
  for (const RecordingFilter& place : places) {
    for (const SelectedRecording& recording : selectRecordings(place)) {
      if (recording.arch != id.arch) continue;
      if (cases.emplace_back(escapeName(recording.caseName)) == id.caseName) return recording;
    }
  }
  throw Error("no {} recording holds the case {} for {}{}; name its file after the id",
              paths.empty() ? "shipped" : "given", id.caseName, id.arch->name,
              didYouMean(id.caseName, cases));
}

std::string reportFinding(const FindingQuery& query) {
  BaselineStore baselines(query.baseline, shippedBaselineFolder(), false);
  const Scope scope{false, [](const Run& run) { return functionsThatRan(run.recording); }};
  const Results results = baselines.gate({checkAlone(query, query.recording)}, scope);
  const Finding* finding = findIn(results.runs.front().findings, query.id);
  if (finding == nullptr && !query.sample) throw absenceOf(query.id, results);

  const Subject subject(query.recording.path, query.sample ? *query.sample : telltaleSample(*finding));
  const Investigation investigation =
      investigate(backendFor(query.backend, query.recording).value_or(query.backend), subject, query.options,
                  isAboutOrder(query.id));
  std::string text = explanationText(subject, investigation, query.id) + '\n';
  text += finding != nullptr ? standingOf(*finding, results.runs.front())
                             : "No sample of the recording has this finding.\n";
  text += repeatCommand(query, subject.number());
  return query.excerpt ? text + excerptNote(query, subject, investigation) : text;
}

}  // namespace unwindcheck
