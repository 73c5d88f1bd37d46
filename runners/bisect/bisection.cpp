#include "bisect/bisection.hpp"

#include <algorithm>

#include "explain/explanation.hpp"
#include "support/wording.hpp"

namespace unwindcheck {
namespace {

constexpr std::size_t kOtherDifferencesShown = 5;

void tell(const std::string& line) { fmt::print(stderr, "{}\n", printable(line)); }

std::string_view optionOf(End end) { return end == End::good ? "--good" : "--bad"; }

std::string summaryOf(const Difference& difference) {
  return fmt::format("{} ({} only at {})", difference.id.text(), counted(difference.samples(), "sample"),
                     optionOf(difference.failingEnd));
}

bool isWhere(const SelectedRecording& recording, const FindingId& id) {
  return recording.arch == id.arch && matchesGlob(id.caseName, escapeName(recording.caseName));
}

std::vector<SelectedRecording> recordingsFor(const BisectRequest& request) {
  std::vector<SelectedRecording> recordings = selectRecordings(request.filter);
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
struct Trial {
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
    builder_.emplace(request.recipe, clone_.tree(), request.source);
  }

  BisectResult run() {
    chooseDifference();
    const bool badIsAfter = trialOf(*base_, 0).result != trials_.at(bad_.hash).result;
    const Commit& before = badIsAfter ? good_ : bad_;
    const Commit& after = badIsAfter ? bad_ : good_;
    const Trial::Result resultAfter = trials_.at(after.hash).result;
    const std::vector<Commit> suspects =
        clone_.bisect(before, after, [&](const Commit& commit, std::size_t suspectCount) {
          const Trial::Result result = trialOf(commit, suspectCount).result;
          if (result == Trial::Result::skipped) return Side::unknown;
          if (result == Trial::Result::fails) lastToFail_ = commit;
          return result == resultAfter ? Side::after : Side::before;
        });
    return {verdictOn(suspects, resultAfter == Trial::Result::fails) + explanation(), suspects.size() == 1};
  }

 private:
  Engine engineAt(const Commit& commit) const {
    clone_.checkOut(commit);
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
    return engineAt(commit).run([](std::uint64_t, std::uint64_t) {});
  }

  std::vector<Run> runsAtEnd(End end, const Commit& commit) const try {
    tell(fmt::format("Checking {} {} on {}", optionOf(end), commit.title,
                     counted(recordings_.size(), "recording")));
    return runsAt(commit);
  } catch (const TreeDoesNotBuild& error) {
    throw Error("{} must be a revision that builds and runs, but {}", optionOf(end), error.what());
  }

  void chooseDifference() {
    const std::vector<Run> goodRuns = runsAtEnd(End::good, good_);
    std::vector<Difference> differences = differencesBetween(goodRuns, runsAtEnd(End::bad, bad_));
    if (differences.empty()) {
      throw Error("{} and {} give the same findings on {}; name other revisions or more recordings",
                  request_.good, request_.bad, counted(recordings_.size(), "recording"));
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
    const bool badFails = followed_.failingEnd == End::bad;
    lastToFail_ = badFails ? bad_ : good_;
    trials_[lastToFail_.hash] = {Trial::Result::fails, "fails"};
    trials_[(badFails ? good_ : bad_).hash] = {Trial::Result::passes, "passes"};
  }

  Trial attempt(const Commit& commit) const try {
    const Run run = runsAt(commit).at(0);
    if (!failuresShown(followed_, run).empty()) return {Trial::Result::fails, "fails"};
    if (const Finding* mask = findMask(followed_, run))
      return {Trial::Result::skipped, "skipped, the samples fail in another way: " + mask->id.text()};
    if (run.notChecked > 0) return {Trial::Result::skipped, "skipped, the backend hangs"};
    return {Trial::Result::passes, "passes"};
  } catch (const TreeDoesNotBuild& error) {
    // The next build overwrites the log.
    const std::string_view why = error.what();
    return {Trial::Result::skipped, fmt::format("skipped, {}", why.substr(0, why.rfind("; see ")))};
  }

  // `suspects` is 0 for the commit from which the ends have diverged.
  const Trial& trialOf(const Commit& commit, std::size_t suspects) {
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
    const Failures shown = failuresShown(followed_, engine.run([](std::uint64_t, std::uint64_t) {}).at(0));
    if (shown.empty()) {
      throw Error("{} came and went at {}, so no commit can be named; follow another with --finding",
                  followed_.id.text(), lastToFail_.title);
    }
    return fmt::format("At {}:\n\n{}", printable(lastToFail_.title),
                       explainSample(engine.contestants().at(0).spec, recordings_.at(0).path,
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
  std::optional<Builder> builder_;
  Difference followed_;
  // By hash.
  std::map<std::string, Trial> trials_;
  // Of the commits that fail, the nearest to the change.
  Commit lastToFail_;
};

}  // namespace

BisectResult bisect(const BisectRequest& request) { return Bisection(request).run(); }

}  // namespace unwindcheck
