#include "report/json_reader.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "report/json_report.hpp"
#include "support/error.hpp"

namespace unwindcheck {
namespace {

using Json = nlohmann::json;

// One object of the report. Unlike the library's conversions, these name the field and convert nothing.
class Fields {
 public:
  explicit Fields(const Json& object) : object_(object) {}

  bool has(const char* key) const { return object_.contains(key); }
  const Json& get(const char* key, Json::value_t type) const {
    const auto found = object_.find(key);
    if (found == object_.end()) throw Error("the field '{}' is missing", key);
    if (found->type() != type) throw Error("the field '{}' has a value of the wrong kind", key);
    return *found;
  }
  std::string text(const char* key) const { return get(key, Json::value_t::string); }
  std::string textIfAny(const char* key) const { return has(key) ? text(key) : ""; }
  std::uint64_t number(const char* key) const { return get(key, Json::value_t::number_unsigned); }
  bool flag(const char* key) const { return get(key, Json::value_t::boolean); }
  const Json& list(const char* key) const { return get(key, Json::value_t::array); }
  const Json& object(const char* key) const { return get(key, Json::value_t::object); }

  template <typename Enum>
  Enum choice(const char* key, std::span<const std::string_view> names) const {
    const auto found = std::ranges::find(names, text(key));
    if (found == names.end()) throw Error("'{}' is no {}", text(key), key);
    return static_cast<Enum>(found - names.begin());
  }

 private:
  const Json& object_;
};

BackendIdentity backendFrom(const Fields& fields) {
  const Fields capabilities(fields.object("capabilities"));
  return {fields.text("backend"), fields.text("version"), capabilities.flag("sp"),
          capabilities.flag("registers")};
}

Run runFrom(const Fields& fields) {
  Run run{.backend = backendFrom(fields),
          .host = fields.text("host"),
          .arch = &archNamed(fields.text("arch")),
          .caseName = fields.text("case"),
          .view = fields.text("view"),
          .origin = fields.choice<Origin>("origin", kOriginNames),
          .pinned = fields.flag("pinned"),
          .betweenChains = fields.number("betweenChains"),
          .notChecked = fields.number("notChecked")};
  run.isUnusualHost = fields.has("unusualHost") && fields.flag("unusualHost");
  if (fields.has("outsideSubset")) run.outsideSubset = fields.number("outsideSubset");
  if (fields.has("hostDependent")) run.hostDependent = SampleSet::parse(fields.text("hostDependent"));
  const Json& verdicts = fields.object("verdicts");
  for (const auto& verdict : verdicts.items())
    run.verdicts[verdictNamed(verdict.key())] = Fields(verdicts).number(verdict.key().c_str());
  if (run.verdicts.total() != fields.number("samples"))
    throw Error("the verdicts of {} do not add up to its samples", run.caseName);
  return run;
}

Finding findingFrom(const Fields& fields) {
  Finding finding{.id = FindingId::parse(fields.text("id")),
                  .samples = fields.number("samples"),
                  .detail = fields.textIfAny("detail"),
                  .mixUp = fields.textIfAny("mixUp"),
                  .status = fields.choice<Status>("status", kStatusNames),
                  .reason = fields.textIfAny("reason"),
                  .worse = fields.textIfAny("worse"),
                  .better = fields.textIfAny("better")};
  for (const Json& name : fields.list("registers"))
    finding.registers |= registerNamed(*finding.id.arch, name.get<std::string>());
  const std::string failures = fields.text("failures");
  for (const std::string_view term : split(failures, ' ')) {
    if (!term.empty()) parseFailure(*finding.id.arch, term, finding.failures);
  }
  return finding;
}

ShardNotes shardFrom(const Fields& fields) {
  const std::uint64_t index = fields.number("index");
  const std::uint64_t count = fields.number("count");
  if (index == 0 || index > count || count > UINT32_MAX) throw Error("there is no shard {}/{}", index, count);
  ShardNotes notes{.shard = {static_cast<std::uint32_t>(index), static_cast<std::uint32_t>(count)},
                   .strict = fields.flag("strict")};
  fields.object("setup").get_to(notes.setup);
  fields.list("needed").get_to(notes.patterns.needed);
  for (const Json& finding : fields.list("suspected"))
    notes.patterns.suspected.push_back(findingFrom(Fields(finding)));
  return notes;
}

Results resultsFrom(const Fields& report) {
  if (report.number("schema") != kReportSchema)
    throw Error("it has schema {}, and this unwindcheck reads {}", report.number("schema"), kReportSchema);
  Results results;
  const auto keyOf = [](const Fields& fields) {
    return std::array{fields.text("backend"), fields.text("host"), fields.text("arch"), fields.text("case"),
                      fields.text("view")};
  };
  std::map<std::array<std::string, 5>, std::size_t> runs;
  for (const Json& element : report.list("runs")) {
    const Fields fields(element);
    if (!runs.emplace(keyOf(fields), results.runs.size()).second)
      throw Error("it has the run of {} twice", fields.text("case"));
    results.runs.push_back(runFrom(fields));
  }
  for (const Json& element : report.list("findings")) {
    const Fields fields(element);
    Finding finding = findingFrom(fields);
    if (finding.status == Status::fixed) {
      results.fixed.push_back(std::move(finding));
    } else if (const auto run = runs.find(keyOf(fields)); run != runs.end()) {
      results.runs[run->second].findings.push_back(std::move(finding));
    } else {
      throw Error("the finding {} belongs to no run", finding.id.text());
    }
  }
  for (const Json& backend : report.list("withoutBaseline"))
    results.withoutBaseline.push_back(backendFrom(Fields(backend)));
  for (const Json& element : report.list("notRun")) {
    const Fields each(element);
    results.notRun.insert({each.text("arch"), each.text("case"), each.text("reason")});
  }
  for (const Json& element : report.list("unsupported")) {
    const Fields pair(element);
    results.unsupported.insert(
        {pair.text("backend"), pair.text("host"), pair.text("arch"), pair.text("reason")});
  }
  if (report.has("shard")) {
    const Fields shard(report.object("shard"));
    results.shard = shardFrom(shard);
    shard.object("listings").get_to(results.listings);
  }
  // Only a shard can be left with nothing to do.
  if (results.runs.empty() && (!results.shard || !results.fixed.empty())) throw Error("it has no run");
  return results;
}

}  // namespace

Results parseJsonReport(std::string_view text, const Path& path) {
  const auto refusal = [&](std::string_view cause) {
    return Error("{} is not a usable report: {}; make one with `unwindcheck check --json FILE`",
                 path.string(), cause);
  };
  try {
    return resultsFrom(Fields(Json::parse(text)));
  } catch (const Json::parse_error& error) {
    throw refusal(error.byte > text.size() ? "it ends too early"
                                           : fmt::format("it is not JSON at byte {}", error.byte));
  } catch (const Json::exception&) {
    throw refusal("a value is of the wrong kind");
  } catch (const Error& error) {
    throw refusal(error.what());
  }
}

Results readJsonReport(const Path& path) { return parseJsonReport(readFile(path), path); }

}  // namespace unwindcheck
