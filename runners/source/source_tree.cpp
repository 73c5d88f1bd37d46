#include "source/source_tree.hpp"
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <vector>

#include "support/child_process.hpp"
#include "support/error.hpp"
#include "support/install_layout.hpp"

namespace unwindcheck {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kLibunwindLandmark = "include/libunwind-common.h.in";

constexpr std::array kUnwinders{
    Unwinder{"libunwind", "libunwind", kLibunwindLandmark, true},
    Unwinder{"libdw", "elfutils", "libdwfl/libdwfl.h", false},
    Unwinder{"perf", "linux", "tools/perf/Makefile.perf", false, false, "libunwind"},
    Unwinder{"perf-libdw", "linux", "tools/perf/Makefile.perf", false, false, "libdw"},
};

constexpr std::array kInProcessUnwinders{
    Unwinder{"libunwind-backtrace", "libunwind", kLibunwindLandmark, true, true},
    Unwinder{"libunwind-local", "libunwind", kLibunwindLandmark, true, true},
    Unwinder{"libunwind-local-handler", "libunwind", kLibunwindLandmark, true, true},
};

std::string firstLine(const std::string& text) { return text.substr(0, text.find('\n')); }

Path unpack(const Path& tarball) {
  const Path folder = cacheDirectory() / "tarballs" / digestOf(readFile(tarball));
  if (!fs::exists(folder)) {
    const Path partial = fmt::format("{}.{}", folder.string(), getpid());
    fs::create_directories(partial);
    const CommandResult tar =
        runCommand({.arguments = {"tar", "--extract", "--no-same-owner", "--file", fs::absolute(tarball)},
                    .directory = partial});
    // The rename fails if another check has unpacked the same file meanwhile.
    std::error_code ignored;
    if (tar.status.succeeded()) fs::rename(partial, folder, ignored);
    fs::remove_all(partial);
    if (!tar.status.succeeded())
      throw Error("cannot unpack {} ({}); name a source tree or a tarball", tarball.string(),
                  firstLine(tar.errors));
  }
  const std::vector<Path> entries(fs::directory_iterator(folder), {});
  return entries.size() == 1 ? entries[0] : folder;
}

}  // namespace

std::span<const Unwinder> buildableUnwinders() {
  return {kUnwinders.begin(), std::ranges::find(kUnwinders, "perf", &Unwinder::backend)};
}

const Unwinder& buildableUnwinder(std::string_view backend) {
  for (const std::span<const Unwinder> list :
       {std::span<const Unwinder>(kUnwinders), std::span<const Unwinder>(kInProcessUnwinders)}) {
    if (const auto found = std::ranges::find(list, backend, &Unwinder::backend); found != list.end())
      return *found;
  }
  throw Error(
      "only libunwind, libdw, perf and perf-libdw can be built from source; build {} yourself and give "
      "--backend-command",
      backend);
}

SourceTree openSourceTree(const Path& path, const std::optional<std::string>& backend) {
  if (backend) buildableUnwinder(*backend);
  if (!fs::exists(path)) throw Error("'{}' does not exist; name a source tree or a tarball", path.string());
  return identifySourceTree(fs::is_directory(path) ? path : unpack(path), path, backend);
}

SourceTree identifySourceTree(const Path& directory, const Path& origin,
                              const std::optional<std::string>& backend) {
  const Unwinder* wanted = backend ? &buildableUnwinder(*backend) : nullptr;
  for (const Unwinder& unwinder : kUnwinders) {
    if (!fs::exists(directory / unwinder.landmark)) continue;
    if (wanted == nullptr) wanted = &unwinder;
    if (wanted->package == unwinder.package) return {wanted, fs::canonical(directory), origin};
    throw Error("{} is the source of {}, not of {}; leave --backend out", origin.string(), unwinder.backend,
                *backend);
  }
  throw Error("{} is not the source of libunwind, elfutils or Linux; name the tree's top directory",
              origin.string());
}

SourceTree distributionTree(const Unwinder& unwinder, const std::string& release) {
  const CommandResult fetch =
      runCommand({{toolchainScript("fetch-source"), std::string(unwinder.package), release}});
  if (!fetch.status.succeeded()) throw Error("{}", fetch.errors.substr(0, fetch.errors.rfind('\n')));
  return openSourceTree(firstLine(fetch.output), std::string(unwinder.backend));
}

Path cacheDirectory() {
  for (const auto& [variable, below] :
       {std::pair{"UNWINDCHECK_CACHE", ""}, std::pair{"XDG_CACHE_HOME", "unwindcheck"},
        std::pair{"HOME", ".cache/unwindcheck"}}) {
    const char* value = std::getenv(variable);
    if (value != nullptr && *value != '\0') return fs::absolute(Path(value) / below);
  }
  throw Error("there is no cache to build in; set UNWINDCHECK_CACHE to a writable directory");
}

Path toolchainScript(std::string_view name) { return shareDirectory() / "toolchains" / name; }

std::string digestOf(std::string_view content) {
  return fmt::format("{:016x}", XXH3_64bits(content.data(), content.size()));
}

}  // namespace unwindcheck
