#include "planting/workshop.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

namespace unwindcheck {
namespace {

namespace fs = std::filesystem;

// CC cannot name a path that holds a space, so the wrapper is found through PATH.
BuildOptions notingCommands(const std::string& cflags) {
  const char* path = std::getenv("PATH");
  const char* compiler = std::getenv("CC");
  setenv("PATH", fmt::format("{}:{}", plantingFolder().string(), path != nullptr ? path : "").c_str(), 1);
  return {.cc = fmt::format("note-command {}", compiler != nullptr ? compiler : "gcc"), .cflags = cflags};
}

CommandResult compile(const Unit& unit, const std::vector<std::string>& options) {
  Command command = unit.compile;
  command.arguments.insert(command.arguments.end(), options.begin(), options.end());
  return runCommand(command);
}

void noteCompiledLines(Unit& unit, const Path& top) {
  const CommandResult result = compile(unit, {"-E", "-fdirectives-only"});
  if (!result.status.succeeded())
    throw Error("cannot preprocess {}: {}", unit.object.string(), result.errors);
  LineNumbers* lines = nullptr;
  std::size_t number = 0;
  for (const std::string& line : splitLines(result.output)) {
    if (line.starts_with("# ") && std::isdigit(line[2]) != 0) {
      std::string name;
      std::istringstream(line.substr(2)) >> number >> std::quoted(name);
      lines = &unit.lines[unit.pathInTree(name, top)];
      continue;
    }
    if (lines != nullptr && !line.empty()) lines->insert(number);
    ++number;
  }
}

std::vector<Unit> unitsIn(const Path& build, const Population& population) {
  std::vector<Unit> units;
  for (const Path& note : fs::recursive_directory_iterator(build / "objects")) {
    if (note.extension() != ".command") continue;
    Unit unit{.object = Path(note).replace_extension()};
    std::istringstream words(readFile(note));
    std::string word;
    std::getline(words, word, '\0');
    unit.compile.directory = word;
    bool isInPopulation = false;
    while (std::getline(words, word, '\0')) {
      unit.compile.arguments.push_back(word);
      isInPopulation =
          isInPopulation || std::ranges::count(population.files, unit.pathInTree(word, build / "source"),
                                               &PopulationFile::path) > 0;
    }
    if (!isInPopulation) continue;
    noteCompiledLines(unit, build / "source");
    units.push_back(std::move(unit));
  }
  return units;
}

// Changes a file for a while. If the process dies meanwhile, the next build's copy mends it.
class TemporaryEdit {
 public:
  TemporaryEdit(Path path, const std::string& text)
      : path_(std::move(path)), original_(readFile(path_)), time_(fs::last_write_time(path_)) {
    writeFileAtomically(path_, asBytes(text));
  }
  TemporaryEdit(const TemporaryEdit&) = delete;
  TemporaryEdit& operator=(const TemporaryEdit&) = delete;
  ~TemporaryEdit() {
    writeFileAtomically(path_, asBytes(original_));
    fs::last_write_time(path_, time_);
  }

 private:
  Path path_;
  std::string original_;
  fs::file_time_type time_;
};

}  // namespace

std::string Unit::pathInTree(const std::string& name, const Path& top) const {
  return (compile.directory / name).lexically_normal().lexically_relative(top);
}

Workshop::Workshop(const Unwinder& unwinder, const std::string& cflags)
    : tree_(distributionTree(unwinder)),
      population_(readPopulation(unwinder.backend)),
      build_(tree_, notingCommands(cflags)) {
  build_.update(allArchs());
  for (const Arch* arch : allArchs()) {
    const Path directory = build_.directoryFor(*arch);
    if (!units_.contains(directory)) units_[directory] = unitsIn(directory, population_);
  }
}

std::string Workshop::eligibleCode(const PopulationFile& file) const {
  LineNumbers compiled;
  for (const Arch* arch : file.archs) {
    for (const Unit& unit : units(*arch)) {
      if (const auto lines = unit.lines.find(file.path); lines != unit.lines.end())
        compiled.insert(lines->second.begin(), lines->second.end());
    }
  }
  LineNumbers unreachable;
  for (const LineRule& rule : population_.unreachable) {
    if (rule.file == file.path) unreachable.insert(rule.lines.begin(), rule.lines.end());
  }
  const VisibleCode code = visibleCode(source(file), compiled, file.functions, population_.exclusions);
  if (code.missing.empty()) return withoutLines(code.text, unreachable);
  throw Error("{} does not define {}; fit population.toml to this version", file.path,
              fmt::join(code.missing, ", "));
}

Planting Workshop::plant(const Arch& arch, const PopulationFile& file, std::size_t line,
                         const std::string& text, const Path& program) const {
  std::vector<std::string> lines = splitLines(source(file));
  lines.at(line - 1) = text;
  const TemporaryEdit edit(build_.directoryFor(arch) / "source" / file.path,
                           fmt::format("{}\n", fmt::join(lines, "\n")));
  const ScratchDirectory folder;
  std::vector<Path> changed;
  for (const Unit& unit : units(arch)) {
    if (!unit.lines.contains(file.path)) continue;
    const Path object = folder / fmt::format("{}.o", changed.size());
    if (!compile(unit, {"-c", "-o", object}).status.succeeded()) return Planting::doesNotCompile;
    if (readFile(object) != readFile(unit.object)) changed.push_back(object);
  }
  if (changed.empty()) return Planting::sameCode;
  try {
    build_.link(arch, program, changed);
  } catch (const TreeDoesNotBuild&) {
    return Planting::doesNotCompile;
  }
  return Planting::planted;
}

}  // namespace unwindcheck
