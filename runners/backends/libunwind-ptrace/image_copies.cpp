#include "backends/libunwind-ptrace/image_copies.hpp"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace unwindcheck {
namespace {

Path makeFolder() {
  std::string name = absolute(std::filesystem::temp_directory_path()) / "unwindcheck-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw systemError("cannot make {}; set TMPDIR", name);
  return name;
}

// In a session of its own, because the tool kills a backend with its whole process group.
pid_t startCleaner(const Path& folder, const Pipe& lifeline) {
  const pid_t pid = fork();
  if (pid < 0) throw systemError("cannot start a process");
  if (pid > 0) return pid;
  setsid();
  dup2(lifeline.readEnd.get(), STDIN_FILENO);
  closefrom(STDOUT_FILENO);
  char nothing = 0;
  std::error_code ignored;
  if (read(STDIN_FILENO, &nothing, 1) == 0) std::filesystem::remove_all(folder, ignored);
  _exit(0);
}

}  // namespace

ImageCopies::ImageCopies() : folder_(makeFolder()), cleaner_(startCleaner(folder_, lifeline_)) {}

ImageCopies::~ImageCopies() {
  lifeline_.writeEnd = {};
  waitpid(cleaner_, nullptr, 0);
}

std::string ImageCopies::pathOf(const AddressSpace& space, std::size_t module) {
  const auto [copy, isNew] = copies_.emplace(module, folder_ / std::to_string(module));
  if (isNew) writeAll(openFile(copy->second, O_WRONLY | O_CREAT | O_EXCL).get(), space.fileOf(module));
  return copy->second;
}

void ImageCopies::clear() {
  for (const auto& [module, path] : std::exchange(copies_, {})) remove(path);
}

}  // namespace unwindcheck
