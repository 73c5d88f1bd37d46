// A built-in backend is a folder with a program for each architecture, or one named "any" for all.
#include <fmt/format.h>

#include <algorithm>

#include "backends/client.hpp"
#include "support/error.hpp"
#include "support/install_layout.hpp"
#include "support/suggestion.hpp"
#include "support/text.hpp"

namespace unwindcheck {
namespace {

Path backendsDirectory() { return libraryDirectory() / "backends"; }

}  // namespace

std::vector<std::string> builtInBackends() {
  if (!is_directory(backendsDirectory()))
    throw Error("{} is missing; build the target 'backends'", backendsDirectory().string());
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(backendsDirectory())) {
    if (entry.is_directory()) names.push_back(entry.path().filename().string());
  }
  std::ranges::sort(names);
  return names;
}

BackendSpec builtInBackend(std::string_view name, const Arch& arch) {
  const std::vector<std::string> names = builtInBackends();
  if (std::ranges::find(names, name) == names.end())
    throw Error("unknown backend '{}'{}; choose from {}", printable(name), didYouMean(name, names),
                fmt::join(names, ", "));
  const Path folder = backendsDirectory() / name;
  for (const Path& program : {folder / arch.name, folder / "any"}) {
    if (exists(program)) return {std::string(name), {program.string()}};
  }
  throw Error("backend {} is not built for {}; build the target 'backends'", name, arch.name);
}

}  // namespace unwindcheck
