#include "planting/population.hpp"

#include <toml++/toml.h>

#include "support/error.hpp"

namespace unwindcheck {
namespace {

toml::table readData(std::string_view backend, const char* file) {
  const std::string name = fmt::format("{}/{}", backend, file);
  try {
    return toml::parse_file((plantingFolder() / name).string());
  } catch (const toml::parse_error& error) {
    throw Error("{}:{}: {}", name, error.source().begin.line, error.description());
  }
}

std::vector<std::string> textsOf(toml::node_view<const toml::node> node, std::string_view key) {
  const toml::array* array = node[key].as_array();
  if (array == nullptr) throw Error("population.toml lacks a list '{}'", key);
  std::vector<std::string> texts;
  for (const toml::node& element : *array) texts.push_back(element.value_or(std::string()));
  return texts;
}

}  // namespace

Path plantingFolder() { return PLANTING_FOLDER; }

Population readPopulation(std::string_view backend) {
  const toml::table data = readData(backend, "population.toml");
  const toml::table* files = data["files"].as_table();
  if (files == nullptr) throw Error("{}/population.toml lacks [files]", backend);
  const toml::node_view<const toml::node> top(&data);
  Population population{{},
                        {textsOf(top, "ignored_calls"), textsOf(top, "ignored_branches")},
                        lineRulesIn(data, "unreachable", "population.toml")};
  for (const auto& [path, node] : *files) {
    const toml::node_view entry(node);
    PopulationFile file{std::string(path.str()), textsOf(entry, "functions")};
    if (entry["archs"]) {
      for (const std::string& name : textsOf(entry, "archs")) file.archs.push_back(&archNamed(name));
    } else {
      file.archs.assign(allArchs().begin(), allArchs().end());
    }
    population.files.push_back(std::move(file));
  }
  return population;
}

Equivalents readEquivalents(std::string_view backend) {
  std::map<std::string, std::string> reasons;
  const toml::table data = readData(backend, "equivalent.toml");
  for (const auto& [id, node] : data) {
    if (id == "kind") continue;
    const std::string reason = node.value_or(std::string());
    if (reason.empty())
      throw Error("equivalent.toml:{}: {} has no reason; give one", node.source().begin.line, id.str());
    reasons.emplace(id.str(), reason);
  }
  return {reasons, lineRulesIn(data, "kind", "equivalent.toml")};
}

}  // namespace unwindcheck
