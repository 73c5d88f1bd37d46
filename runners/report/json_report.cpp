#include "report/json_report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

namespace unwindcheck {
namespace {

using Json = nlohmann::ordered_json;

Json jsonOf(const Run& run) {
  Json json;
  json["backend"] = run.backend.name;
  json["version"] = run.backend.version;
  json["host"] = run.host;
  json["arch"] = run.arch->name;
  json["case"] = run.caseName;
  json["view"] = run.view;
  json["samples"] = run.verdicts.total();
  for (std::size_t i = 0; i < kVerdictNames.size(); ++i)
    json["verdicts"][kVerdictNames[i]] = run.verdicts.counts[i];
  json["pcsRight"] = run.verdicts.pcsRight();
  json["betweenChains"] = run.betweenChains;
  json["notChecked"] = run.notChecked;
  if (run.isUnusualHost) json["unusualHost"] = true;
  if (run.outsideSubset > 0) json["outsideSubset"] = run.outsideSubset;
  if (!run.hostDependent.empty()) json["hostDependent"] = run.hostDependent.text();
  json["capabilities"]["sp"] = run.backend.reportsSp;
  json["capabilities"]["registers"] = run.backend.reportsRegisters;
  json["origin"] = kOriginNames[static_cast<std::size_t>(run.origin)];
  json["pinned"] = run.pinned;
  return json;
}

Json jsonOf(const Finding& finding, const Run& run) {
  const FindingId& id = finding.id;
  Json json;
  json["id"] = id.text();
  json["backend"] = unescape(id.backend);
  json["host"] = id.host.empty() ? run.host : id.host;
  json["arch"] = id.arch->name;
  json["case"] = unescape(id.caseName);
  json["view"] = run.view;
  json["function"] = unescape(id.function);
  json["verdict"] = nameOf(id.verdict);
  json["cause"] = nameOf(id.cause);
  json["samples"] = finding.samples;
  json["status"] = kStatusNames[static_cast<std::size_t>(finding.status)];
  json["registers"] = registerNames(*id.arch, finding.registers);
  json["failures"] = describe(*id.arch, finding.failures);
  if (!finding.reason.empty()) json["reason"] = finding.reason;
  if (!finding.worse.empty()) json["worse"] = finding.worse;
  if (!finding.better.empty()) json["better"] = finding.better;
  if (!finding.detail.empty()) json["detail"] = finding.detail;
  if (!finding.mixUp.empty()) json["mixUp"] = finding.mixUp;
  return json;
}

// A finding that went away belongs to no run, but it has a host and a view.
const Run& runLike(const FindingId& id, const Results& results) {
  const std::string backend = unescape(id.backend);
  const auto found = std::ranges::find_if(
      results.runs, [&](const Run& run) { return run.arch == id.arch && run.backend.name == backend; });
  return found == results.runs.end() ? results.runs.front() : *found;
}

Json jsonOf(const BackendIdentity& backend) {
  Json json;
  json["backend"] = backend.name;
  json["version"] = backend.version;
  json["capabilities"]["sp"] = backend.reportsSp;
  json["capabilities"]["registers"] = backend.reportsRegisters;
  return json;
}

Json jsonOf(const ShardNotes& notes, const Results& results) {
  Json json;
  json["index"] = notes.shard.index;
  json["count"] = notes.shard.count;
  json["setup"] = notes.setup;
  json["strict"] = notes.strict;
  json["suspected"] = Json::array();
  for (const Finding& finding : notes.patterns.suspected)
    json["suspected"].push_back(jsonOf(finding, runLike(finding.id, results)));
  json["needed"] = notes.patterns.needed;
  json["listings"] = results.listings;
  return json;
}

std::string textOf(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

// Writes element by element, so that the whole report never exists as a tree.
void append(std::string& list, const Json& element) {
  list += list.empty() ? "\n  " : ",\n  ";
  list += textOf(element);
}

}  // namespace

std::string jsonString(std::string_view text) { return textOf(text); }

std::string validUtf8(std::string_view text) { return Json::parse(jsonString(text)); }

std::string jsonReport(const Results& results, bool withShardNotes) {
  std::string runs;
  std::string findings;
  for (const Run& run : results.runs) {
    append(runs, jsonOf(run));
    for (const Finding& finding : run.findings) append(findings, jsonOf(finding, run));
  }
  for (const Finding& finding : results.fixed)
    append(findings, jsonOf(finding, runLike(finding.id, results)));
  std::string notRun;
  for (const auto& [arch, caseName, reason] : results.notRun)
    append(notRun, {{"arch", arch}, {"case", caseName}, {"reason", reason}});
  std::string unsupported;
  for (const auto& [backend, host, arch, reason] : results.unsupported)
    append(unsupported, {{"backend", backend}, {"host", host}, {"arch", arch}, {"reason", reason}});
  std::string withoutBaseline;
  for (const BackendIdentity& backend : results.withoutBaseline) append(withoutBaseline, jsonOf(backend));
  return fmt::format(
      "{{\"schema\": {},\n \"runs\": [{}],\n \"findings\": [{}],\n \"withoutBaseline\": [{}],\n "
      "\"unsupported\": [{}],\n \"notRun\": [{}]{}}}\n",
      kReportSchema, runs, findings, withoutBaseline, unsupported, notRun,
      results.shard && withShardNotes ? ",\n \"shard\": " + textOf(jsonOf(*results.shard, results)) : "");
}

}  // namespace unwindcheck
