#include <fmt/format.h>

#include <CLI/CLI.hpp>

#include "cli/subcommands.hpp"
#include "judge/selection.hpp"
#include "recording/live_answers.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace unwindcheck {
namespace {

using Table = std::vector<std::vector<std::string>>;

void printTable(const Table& table) {
  std::vector<std::size_t> widths(table.front().size());
  for (const auto& row : table) {
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], printable(row[i]).size());
  }
  for (const auto& row : table) {
    for (std::size_t i = 0; i + 1 < row.size(); ++i) fmt::print("{:{}}  ", printable(row[i]), widths[i]);
    fmt::print("{}\n", printable(row.back()));
  }
}

Table backends() {
  Table table{{"BACKEND", "VERSION", "REPORTS", "ARCHITECTURES"}};
  for (const std::string& name : builtInBackends()) {
    if (isLiveBackend(name)) {
      table.push_back({name, "the guest's", "PCs", "those of --tier system"});
      continue;
    }
    std::map<std::vector<std::string>, std::vector<std::string_view>> archsByRow;
    for (const Arch* arch : allArchs()) {
      std::vector<std::string> row{name, "-", "nothing; see `unwindcheck doctor`"};
      try {
        const BackendIdentity identity =
            BackendSession(builtInBackend(name, *arch), *arch, arch->signatureMask, {}).identity();
        row = {name, identity.version,
               fmt::format("PCs{}{}", identity.reportsSp ? ", SP" : "",
                           identity.reportsRegisters ? ", registers" : "")};
      } catch (const Unsupported&) {
        continue;
      } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the row says so
      }
      archsByRow[row].push_back(arch->name);
    }
    for (const auto& [row, archs] : archsByRow)
      table.emplace_back(row).push_back(fmt::format("{}", fmt::join(archs, " ")));
  }
  return table;
}

Table archs() {
  Table table{{"ARCHITECTURE", "ALIASES", "JUDGED REGISTERS"}};
  for (const Arch* arch : allArchs()) {
    table.push_back({std::string(arch->name), fmt::format("{}", fmt::join(arch->aliases, " ")),
                     fmt::format("{}", fmt::join(registerNames(*arch, 0xffff), " "))});
  }
  return table;
}

// A row for each name that `nameOf` gives.
Table corpus(const char* heading, std::string (*nameOf)(const std::string& caseName)) {
  struct Group {
    std::set<std::string_view> archs;
    std::uint64_t recordings = 0;
    std::uint64_t samples = 0;
  };
  std::map<std::string, Group> groups;
  for (const SelectedRecording& recording :
       selectRecordings({.tier = hasFullTier() ? Tier::full : Tier::quick})) {
    Group& group = groups[nameOf(recording.caseName)];
    group.archs.insert(recording.arch->name);
    ++group.recordings;
    group.samples += recording.samples;
  }
  Table table{{heading, "RECORDINGS", "   SAMPLES", "ARCHITECTURES"}};
  for (const auto& [name, group] : groups) {
    table.push_back({name, fmt::format("{:>10}", withCommas(group.recordings)),
                     fmt::format("{:>10}", withCommas(group.samples)),
                     fmt::format("{}", fmt::join(group.archs, " "))});
  }
  return table;
}

Table families() {
  return corpus("CASES", [](const std::string& name) { return name.substr(0, name.find('/')) + "/*"; });
}

void list(const std::string& what) {
  if (what == "backends") return printTable(backends());
  if (what == "archs") return printTable(archs());
  if (what == "cases")
    return printTable(corpus("CASE", [](const std::string& name) { return name.substr(0, name.find('@')); }));
  if (what == "variants") return printTable(corpus("CASE", [](const std::string& name) { return name; }));
  for (const auto table : {backends, archs, families}) {
    printTable(table());
    fmt::print("\n");
  }
  fmt::print("`unwindcheck list cases` names each case.\n");
}

}  // namespace

void addList(CLI::App& app) {
  const auto what = std::make_shared<std::string>();
  CLI::App* command = app.add_subcommand("list", "Name the backends, architectures and cases");
  command->footer("Examples:\n  unwindcheck list\n  unwindcheck list cases");
  command->add_option("WHAT", *what, "By default, an overview")
      ->check(CLI::IsMember({"backends", "archs", "cases", "variants"}));
  command->callback([what] { list(*what); });
}

}  // namespace unwindcheck
