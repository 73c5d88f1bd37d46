#include "backends/library_backend.hpp"

#include <map>
#include <sstream>

#include "backends/built_in.hpp"
#include "support/install_layout.hpp"

namespace unwindcheck {

BackendSpec libraryBackend(const Path& library, const Arch& arch) {
  const Path program = libraryDirectory() / "hosts" / arch.name / "in-process";
  if (!exists(program))
    throw NotBuilt("in-process backends are not built for {0}; run 'ci/build host-{0}'", arch.name);
  BackendSpec spec{.name = library.stem(), .host = std::string(arch.name)};
  std::istringstream emulator(readFile(program.string() + ".emulator"));
  for (std::string word; std::getline(emulator, word);) spec.command.push_back(word);
  spec.command.insert(spec.command.end(), {program, absolute(library)});
  return spec;
}

std::function<BackendSpec(const Arch&)> libraryBackend(std::span<const std::string> libraries) {
  std::map<const Arch*, Path> byArch;
  for (const std::string& library : libraries) {
    const MappedFile file(library);
    const Arch& arch = ElfImage(library, Bytes(file.bytes().begin(), file.bytes().end())).arch();
    if (const auto [other, isNew] = byArch.emplace(&arch, library); !isNew)
      throw Error("{} and {} are both for {}; check them one at a time", other->second.string(), library,
                  arch.name);
  }
  return [byArch, name = Path(libraries.front()).stem().string()](const Arch& arch) {
    const auto found = byArch.find(&arch);
    return found == byArch.end() ? BackendSpec{name} : libraryBackend(found->second, arch);
  };
}

}  // namespace unwindcheck
