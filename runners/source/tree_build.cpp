#include "source/tree_build.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <future>
#include <map>

#include "backends/library_backend.hpp"
#include "source/perf_backend.hpp"
#include "support/child_process.hpp"
#include "support/install_layout.hpp"
#include "support/text.hpp"

namespace unwindcheck {
namespace {

namespace fs = std::filesystem;

// See toolchains/common/autotools.sh.
constexpr int kDoesNotBuild = 3;

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

void announce(const std::string& message) {
  if (isatty(STDERR_FILENO) != 0) fmt::print(stderr, "{}\n", printable(message));
}

}  // namespace

TreeBuild::TreeBuild(SourceTree tree, BuildOptions options)
    : tree_(std::move(tree)),
      host_(options.host),
      cc_(options.cc.value_or(variable("CC"))),
      cflags_(options.cflags.value_or(variable("CFLAGS"))) {
  if (isForeign() && tree_.unwinder->isInProcess)
    throw Error("{} always runs as its samples' architecture; leave --host out", tree_.unwinder->backend);
  // build-perf picks the compiler itself.
  if (isForeign()) cc_ = tree_.unwinder->perfLibrary.empty() ? "host-cc" : "";
  const std::string key =
      digestOf(fmt::format("{}\n{}\n{}\n{}", tree_.directory.string(), host_, cc_, cflags_));
  directory_ = fs::weakly_canonical(fs::absolute(
      options.directory
          ? *options.directory
          : cacheDirectory() / "builds" / fmt::format("{}-{}", tree_.unwinder->buildName(), key)));
  if (directory_.native().starts_with(tree_.directory.native() + '/'))
    throw Error("the build would write in {}; set UNWINDCHECK_CACHE to a directory outside it",
                tree_.origin.string());
  std::error_code failure;
  fs::create_directories(directory_, failure);
  if (failure) {
    throw Error("cannot create {}: {}; set UNWINDCHECK_CACHE to a writable directory", directory_.string(),
                failure.message());
  }
  lock_ = openFile(directory_, O_RDONLY);
  if (flock(lock_.get(), LOCK_EX | LOCK_NB) != 0) {
    announce(fmt::format("Waiting for another check of {}", tree_.origin.string()));
    if (flock(lock_.get(), LOCK_EX) != 0) throw systemError("cannot lock {}", directory_.string());
  }
  announce(fmt::format("Building {} in {}", tree_.origin.string(), directory_.string()));
}

std::string TreeBuild::variantFor(const Arch& arch) const {
  return std::string(tree_.unwinder->builtForEachArch ? arch.name : "any");
}

Path TreeBuild::directoryFor(const Arch& arch) const { return directory_ / variantFor(arch); }

BackendSpec TreeBuild::backend(const Arch& arch) const {
  if (tree_.unwinder->isInProcess)
    return libraryBackend(directoryFor(arch) / fmt::format("{}.so", tree_.unwinder->backend), arch);
  if (!tree_.unwinder->perfLibrary.empty()) return perfBackend(directoryFor(arch) / "perf");
  if (!isForeign()) return {std::string(tree_.unwinder->backend), {directoryFor(arch) / "backend"}};
  // It runs as the built-in one does.
  BackendSpec spec = builtInBackend(tree_.unwinder->backend, arch, host_);
  spec.command.back() = directoryFor(arch) / "backend";
  return spec;
}

Path TreeBuild::kitFolder() const {
  return (isForeign() ? libraryDirectory() / "hosts" / host_ : libraryDirectory()) / "kits";
}

void TreeBuild::update(std::span<const Arch* const> archs) const {
  if (!fs::exists(tree_.directory / tree_.unwinder->landmark))
    throw TreeDoesNotBuild("{} does not build: it has no {}", tree_.origin.string(),
                           tree_.unwinder->landmark);
  // Configuring, and the rebuild after a small edit, keep only one processor busy.
  std::map<std::string, std::future<void>> builds;
  for (const Arch* arch : archs) {
    std::future<void>& result = builds[variantFor(*arch)];
    if (!result.valid()) result = std::async(std::launch::async, [this, arch] { build(*arch); });
  }
  for (auto& [variant, result] : builds) result.get();
}

void TreeBuild::build(const Arch& arch) const {
  if (const std::string library(tree_.unwinder->perfLibrary); !library.empty())
    return runScript("build-perf", {tree_.directory, library, host_, directoryFor(arch)});
  // This fails early if the parts for the host are not built.
  if (isForeign()) backend(arch);
  std::vector<std::string> arguments{tree_.directory};
  if (tree_.unwinder->builtForEachArch) arguments.emplace_back(arch.name);
  arguments.push_back(directoryFor(arch));
  runScript("build-" + tree_.unwinder->buildName(), arguments);
  if (!tree_.unwinder->isInProcess) link(arch, backend(arch).command.back());
}

void TreeBuild::link(const Arch& arch, const Path& program, std::span<const Path> objects) const {
  const Path kit = kitFolder() / fmt::format("{}-{}", tree_.unwinder->backend, variantFor(arch));
  std::vector<std::string> arguments{kit, directoryFor(arch), program};
  arguments.insert(arguments.end(), objects.begin(), objects.end());
  runScript("link-backend", arguments);
}

void TreeBuild::runScript(std::string_view name, const std::vector<std::string>& arguments) const {
  Command command{{"env", "CC=" + cc_, "CFLAGS=" + cflags_,
                   fmt::format("PATH={}:{}", variable("PATH"), kitFolder().string()), "bash",
                   toolchainScript(name)}};
  command.arguments.insert(command.arguments.end(), arguments.begin(), arguments.end());
  const CommandResult result = runCommand(command);
  if (result.status.succeeded()) return;
  std::string why = result.errors.substr(0, result.errors.find('\n'));
  if (why.starts_with(fmt::format("{}: ", name))) why.erase(0, name.size() + 2);
  if (result.status.code == kDoesNotBuild)
    throw TreeDoesNotBuild("{} does not build: {}", tree_.origin.string(), why);
  throw Error("{}", why.empty() ? fmt::format("{} ended with {}", name, result.status.describe()) : why);
}

}  // namespace unwindcheck
