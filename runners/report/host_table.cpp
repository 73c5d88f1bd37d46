#include "report/host_table.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "report/summary.hpp"
#include "support/wording.hpp"

namespace unwindcheck {
namespace {

constexpr std::size_t kExampleWidth = 40;

struct Pair {
  std::uint64_t samples = 0;
  std::uint64_t hostDependent = 0;
  std::uint64_t cases = 0;
  const Run* example = nullptr;
  bool unsupported = false;

  void add(const Run& run) {
    samples += run.verdicts.total();
    if (run.hostDependent.empty()) return;
    hostDependent += run.hostDependent.size();
    ++cases;
    if (example == nullptr) example = &run;
  }

  std::string cell() const {
    if (unsupported) return "unsupported";
    return samples == 0 ? "-" : hostDependent == 0 ? "same" : withCommas(hostDependent);
  }
};

struct Table {
  // By host, then by architecture.
  std::map<std::string_view, std::map<std::string_view, Pair>> pairs;
  std::set<std::string_view> archs;
  bool hasUnusualHost = false;

  Pair& at(std::string_view host, std::string_view arch) {
    archs.insert(arch);
    return pairs[host][arch];
  }

  std::string text(std::string_view backend) {
    std::string lines =
        fmt::format("\n{}: samples whose answer no other host gives\n{:14}", printable(backend), "");
    for (const std::string_view arch : archs) lines += fmt::format("{:>13}", arch);
    std::string examples;
    for (auto& [host, row] : pairs) {
      lines += fmt::format("\n  host {:7}", host);
      for (const std::string_view arch : archs) {
        const Pair& pair = row[arch];
        lines += fmt::format("{:>13}", pair.cell());
        if (pair.example == nullptr) continue;
        examples += fmt::format("  {} on host {}: in {}, such as {} sample {}\n", arch, host,
                                counted(pair.cases, "case"), printable(pair.example->caseName),
                                shortened(pair.example->hostDependent.text(), kExampleWidth));
      }
    }
    return lines + '\n' + examples;
  }
};

}  // namespace

std::string hostTables(const Results& results) {
  std::map<std::string_view, Table> tables;
  for (const Run& run : results.runs) {
    Table& table = tables[run.backend.name];
    table.at(run.host, run.arch->name).add(run);
    table.hasUnusualHost = table.hasUnusualHost || run.isUnusualHost;
  }
  for (const UnsupportedPair& pair : results.unsupported)
    tables[pair.backend].at(pair.host, pair.arch).unsupported = true;
  std::string text;
  for (auto& [backend, table] : tables) {
    if (table.hasUnusualHost && table.pairs.size() > 1) text += table.text(backend);
  }
  return text;
}

}  // namespace unwindcheck
