#include "system/trial_store.hpp"

#include <unistd.h>

#include "judge/selection.hpp"
#include "source/source_tree.hpp"
#include "support/install_layout.hpp"
#include "support/interrupt.hpp"
#include "support/text.hpp"
#include "system/guest.hpp"
#include "system/qemu_launch.hpp"

namespace unwindcheck {
namespace {

namespace fs = std::filesystem;

// Enough to go back and forth between a few kernels.
constexpr std::size_t kVersionsKept = 4;

std::string keyOf(const Trial& trial, const KernelImage& kernel) {
  std::vector<Path> files = trial.inputs ? trial.inputs() : std::vector<Path>();
  files.insert(files.end(), {kernel.file, toolPath(), guestProgram(*kernel.arch, "init")});
  std::string digests = qemuVersion(*kernel.arch);
  for (const Path& file : files) digests += digestOf(asText(MappedFile(file).bytes()));
  return digestOf(digests);
}

// Others see either all of a trial's recordings or none.
class PartialFolder {
 public:
  explicit PartialFolder(const Path& whole) : path_(fmt::format("{}.partial-{}", whole.string(), getpid())) {
    remove();
    fs::create_directories(path_);
  }
  PartialFolder(const PartialFolder&) = delete;
  PartialFolder& operator=(const PartialFolder&) = delete;
  ~PartialFolder() { remove(); }

  const Path& path() const { return path_; }

 private:
  void remove() const {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }

  Path path_;
  InterruptGuard guard_{[this] { remove(); }};
};

}  // namespace

Path recordTrial(const Trial& trial, const KernelImage& kernel) {
  const Path versions = systemFolder() / fmt::format("{}-{}", trial.arch->name, trial.name);
  Path folder = versions / keyOf(trial, kernel);
  if (!exists(folder)) {
    fmt::print(stderr, "Booting {} for {}\n", trial.arch->name, trial.name);
    const PartialFolder partial(folder);
    trial.run(kernel, partial.path());
    // Another check may have been quicker.
    std::error_code failure;
    fs::rename(partial.path(), folder, failure);
    if (!exists(folder)) throw Error("cannot make {}: {}", folder.string(), failure.message());
  }
  fs::last_write_time(folder, fs::file_time_type::clock::now());
  const std::vector<Path> kept = versionsByUse(versions);
  for (std::size_t i = kVersionsKept; i < kept.size(); ++i) fs::remove_all(kept[i]);
  return folder;
}

}  // namespace unwindcheck
