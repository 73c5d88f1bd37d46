#include "bisect/bisection.hpp"

#include <algorithm>

#include "bisect/kernel_tree.hpp"
#include "explain/explanation.hpp"
#include "support/wording.hpp"

namespace unwindcheck {
namespace {

constexpr std::size_t kOtherDifferencesShown = 5;

void tell(const std::string& line) { fmt::print(stderr, "{}\n", printable(line)); }

std::string_view optionOf(End end) { return end == End::good ? "--good" : "--bad"; }

bool isWhere(const SelectedRecording& recording, const FindingId& id) {
  return isWhere(recording.arch, recording.caseName, id);
}

// Those that all revisions share: none for a kernel.
std::vector<SelectedRecording> recordingsFor(const BisectRequest& request) {
  if (request.recipe.kernel) return {};
  std::vector<SelectedRecording> recordings =
      request.filter.tier == Tier::system
          ? recordSystemTier(
                {.filter = request.filter, .backends = {request.source}, .jobs = request.engine.jobs})
          : selectRecordings(request.filter);
  if (request.finding) {
    std::erase_if(recordings,
                  [&](const SelectedRecording& each) { return !isWhere(each, *request.finding); });
    if (recordings.empty())
      throw Error("no recording holds the case of {}; name its RECORDING", request.finding->text());
  }
  // Every revision meets the same bytes, so the samples of any recording can be pinned, as a user's are.
  for (SelectedRecording& recording : recordings) {
    if (recording.origin == Origin::built) recording.origin = Origin::own;
  }
  return recordings;
}

// What a commit does with the difference that is followed.
struct Attempt {
  enum class Result { passes, fails, skipped } result;
  std::string text;
};

class Bisection {
 public:
  explicit Bisection(const BisectRequest& request) : request_(request) {
    if (good_ == bad_) throw Error("--good and --bad are both {}; name two revisions", good_.title);
    if (!base_) {
      throw Error("{} and {} share no history; if the clone is shallow, run 'git fetch --unshallow'",
                  request.good, request.bad);
    }
    clone_.checkOut(good_);
    if (request.recipe.kernel) {
      kernel_.emplace(request.recipe, clone_.tree(), request.filter, request.engine.jobs);
      if (request.finding) kernel_->narrowTo(*request.finding);
    } else {
      builder_.emplace(request.recipe, clone_.tree(), request.source);
    }
  }

  BisectResult run() {
    chooseDifference();
    const bool badIsAfter = trialOf(*base_, 0).result != trials_.at(bad_.hash).result;
    const Commit& before = badIsAfter ? good_ : bad_;
    const Commit& after = badIsAfter ? bad_ : good_;
    const Attempt::Result resultAfter = trials_.at(after.hash).result;
    const std::vector<Commit> suspects =
        clone_.bisect(before, after, [&](const Commit& commit, std::size_t suspectCount) {
          const Attempt::Result result = trialOf(commit, suspectCount).result;
          if (result == Attempt::Result::skipped) return Side::unknown;
          if (result == Attempt::Result::fails) lastToFail_ = commit;
          return result == resultAfter ? Side::after : Side::before;
        });
    return {verdictOn(suspects, resultAfter == Attempt::Result::fails) + explanation(), suspects.size() == 1};
  }

 private:
  Engine engineAt(const Commit& commit) const {
    clone_.checkOut(commit);
    if (kernel_) return kernel_->engine(request_.engine);
    const BackendSource backend = builder_->build(recordings_);
    EngineOptions options = request_.engine;
    options.pinOwnRecordings = true;
    try {
      return {recordings_, {backend}, options};
    } catch (const Error& error) {
      throw TreeDoesNotBuild("{}", error.what());
    }
  }

  std::vector<Run> runsAt(const Commit& commit) const {
    std::vector<Run> runs = engineAt(commit).run([](std::uint64_t, std::uint64_t) {});
    if (kernel_) blurSamples(runs);
    return runs;
  }

  std::string scope() const { return kernel_ ? "the system tier" : counted(recordings_.size(), "recording"); }

  std::string summaryOf(const Difference& difference) const {
    return fmt::format("{} ({}only at {})", difference.id.text(),
                       kernel_ ? "" : counted(difference.samples(), "sample") + ' ',
                       optionOf(difference.failingEnd));
  }

  std::vector<Run> runsAtEnd(End end, const Commit& commit) const try {
    tell(fmt::format("Checking {} {} on {}", optionOf(end), commit.title, scope()));
    return runsAt(commit);
  } catch (const TreeDoesNotBuild& error) {
    throw Error("{} must be a revision that builds and runs, but {}", optionOf(end), error.what());
  }

  void chooseDifference() {
    std::vector<Run> goodRuns = runsAtEnd(End::good, good_);
    std::vector<Run> badRuns = runsAtEnd(End::bad, bad_);
    if (kernel_) keepCommonRuns(goodRuns, badRuns);
    std::vector<Difference> differences = differencesBetween(goodRuns, badRuns);
    if (differences.empty()) {
      throw Error("{} and {} give the same findings on {}; name other revisions or more recordings",
                  request_.good, request_.bad, scope());
    }
    if (request_.finding) {
      const std::string other = differences[0].id.text();
      std::erase_if(differences, [&](const Difference& each) { return !request_.finding->matches(each.id); });
      if (differences.empty())
        throw Error("the ends do not differ in {}; they do in {}", request_.finding->text(), other);
    }
    followed_ = differences[0];
    tell("Following " + summaryOf(followed_));
    if (differences.size() > 1) {
      tell(fmt::format("The ends differ in {}; to follow another, give --finding ID, which may hold *:",
                       counted(differences.size(), "finding")));
      for (std::size_t i = 1; i < std::min(differences.size(), kOtherDifferencesShown + 1); ++i)
        tell("  " + summaryOf(differences[i]));
    }

    // The whole recording stays: what an unwinder has cached depends on every earlier sample.
    std::erase_if(recordings_, [&](const SelectedRecording& each) { return !isWhere(each, followed_.id); });
    if (kernel_) kernel_->narrowTo(followed_.id);
    const bool badFails = followed_.failingEnd == End::bad;
    lastToFail_ = badFails ? bad_ : good_;
    trials_[lastToFail_.hash] = {Attempt::Result::fails, "fails"};
    trials_[(badFails ? good_ : bad_).hash] = {Attempt::Result::passes, "passes"};
  }

  Attempt attempt(const Commit& commit) const try {
    const Run run = runsAt(commit).at(0);
    if (!failuresShown(followed_, run).empty()) return {Attempt::Result::fails, "fails"};
    if (const Finding* mask = findMask(followed_, run))
      return {Attempt::Result::skipped, "skipped, the samples fail in another way: " + mask->id.text()};
    if (run.notChecked > 0) return {Attempt::Result::skipped, "skipped, the backend hangs"};
    return {Attempt::Result::passes, "passes"};
  } catch (const TreeDoesNotBuild& error) {
    // The next build overwrites the log.
    const std::string_view why = error.what();
    return {Attempt::Result::skipped, fmt::format("skipped, {}", why.substr(0, why.rfind("; see ")))};
  }

  // `suspects` is 0 for the commit from which the ends have diverged.
  const Attempt& trialOf(const Commit& commit, std::size_t suspects) {
    if (!trials_.contains(commit.hash)) {
      trials_[commit.hash] = attempt(commit);
      tell(fmt::format("Step {}, {}: {}: {}", trials_.size() - 2,
                       suspects == 0 ? "the merge base" : counted(suspects, "suspect"), commit.title,
                       trials_[commit.hash].text));
    }
    return trials_[commit.hash];
  }

  std::string verdictOn(const std::vector<Commit>& suspects, bool isRegression) const {
    const std::string deed = fmt::format("{} {}", isRegression ? "introduced" : "fixed", followed_.id.text());
    if (suspects.size() == 1) {
      std::string text = fmt::format("This commit {}:\n\n", deed);
      const std::string description = repository_.describe(suspects[0]);
      for (const std::string_view line : split(description, '\n')) text += printable(line) + '\n';
      return text.substr(0, text.find_last_not_of(" \n") + 1) + "\n\n";
    }
    std::string text = fmt::format("One of these {} commits {}:\n\n", suspects.size(), deed);
    for (const Commit& commit : suspects)
      text += printable(fmt::format("  {}: {}", commit.title, trials_.at(commit.hash).text)) + '\n';
    return text + '\n';
  }

  std::string explanation() const {
    const Engine engine = engineAt(lastToFail_);
    const Run run = engine.run([](std::uint64_t, std::uint64_t) {}).at(0);
    Failures shown = failuresShown(followed_, run);
    if (const auto same = std::ranges::find(run.findings, followed_.id, &Finding::id);
        kernel_ && same != run.findings.end())
      shown = same->failures;
    if (shown.empty()) {
      throw Error("{} came and went at {}, so no commit can be named; follow another with --finding",
                  followed_.id.text(), lastToFail_.title);
    }
    const BackendSpec& backend = engine.contestants().at(0).spec;
    return fmt::format("At {}:\n\n{}", printable(lastToFail_.title),
                       explainSample(backendFor(backend, {run.recording}).value_or(backend), run.recording,
                                     samplesOf(shown).front(), followed_.id, request_.engine.backend));
  }

  const BisectRequest& request_;
  Repository repository_{request_.source};
  Commit good_ = repository_.commitNamed(request_.good);
  Commit bad_ = repository_.commitNamed(request_.bad);
  std::optional<Commit> base_ = repository_.mergeBase(good_, bad_);
  // Only that of `followed_`, once it is chosen.
  std::vector<SelectedRecording> recordings_ = recordingsFor(request_);
  Clone clone_{repository_};
  // One or the other.
  std::optional<Builder> builder_;
  std::optional<KernelTree> kernel_;
  Difference followed_;
  // By hash.
  std::map<std::string, Attempt> trials_;
  // Of the commits that fail, the nearest to the change.
  Commit lastToFail_;
};

}  // namespace

BisectResult bisect(const BisectRequest& request) { return Bisection(request).run(); }

}  // namespace unwindcheck
