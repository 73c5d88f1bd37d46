#include "source/source_backend.hpp"

#include "source/perf_backend.hpp"
#include "source/tree_build.hpp"

namespace unwindcheck {

BackendSource buildBackend(const Path& path, const std::vector<std::string>& names,
                           std::span<const SelectedRecording> recordings, const std::string& host) {
  if (names.size() > 1)
    throw Error("--source builds one backend; leave --backend out, and the tree tells which");
  const auto build = std::make_shared<TreeBuild>(
      openSourceTree(path, names.empty() ? std::nullopt : std::optional(names[0])),
      BuildOptions{.host = host});
  std::vector<const Arch*> archs;
  for (const SelectedRecording& recording : recordings) archs.push_back(recording.arch);
  build->update(archs);
  return [build](const Arch& arch) { return build->backend(arch); };
}

BackendSource perfBackend(const Path& program, const std::vector<std::string>& names) {
  for (const std::string& name : names) {
    if (!name.starts_with("perf"))
      throw Error("--perf is not for {}; leave --backend out, and the program tells which it is", name);
  }
  return [spec = perfBackend(program)](const Arch&) { return spec; };
}

}  // namespace unwindcheck
