#include "formats/core/core_export.hpp"

#include "formats/core/core_file.hpp"
#include "formats/core/image_headers.hpp"
#include "formats/core/link_map.hpp"

namespace unwindcheck {

CoreExport::CoreExport(const Recording& recording, OutputFolder& folder)
    : target_{&recording.arch(), recording.info().signatureMask},
      folder_(folder),
      layouts_(recording.loadLayouts()) {
  addProgramToEveryLayout();
}

// A layout has only the images that have run, but the program is there while the dynamic linker starts, and
// a debugger finds the libraries through it.
void CoreExport::addProgramToEveryLayout() {
  std::optional<Module> program;
  std::vector<Layout*> early;
  for (Layout& layout : layouts_) {
    const std::optional<std::size_t> index =
        programOf(*target_.arch, AddressSpace(moduleFiles_.describe(layout)));
    if (index) {
      program = layout.modules[*index];
      break;
    }
    early.push_back(&layout);
  }
  if (!program) return;
  for (Layout* layout : early) layout->modules.push_back(*program);
}

const Path& CoreExport::place(const std::shared_ptr<const ElfImage>& image) {
  const Path name = Path("images") / std::to_string(images_.size()) / plainFileName(image->name());
  const auto [placed, isNew] = images_.emplace(image, name);
  if (isNew) folder_.write(name, image->bytes());
  return placed->second;
}

CoreExport::Files CoreExport::add(std::uint64_t number, const Entry& entry) {
  const Layout& layout = layouts_[entry.layout];
  const AddressSpace space(moduleFiles_.describe(layout));
  const Path root = canonical(folder_.path());
  std::vector<std::string> paths;
  paths.reserve(layout.modules.size());
  for (const Module& module : layout.modules) paths.push_back(root / place(module.image));

  Sample sample = entry.sample;
  addLinkMap(sample, *target_.arch, space, paths);
  Files files{.core = fmt::format("core.{}", number)};
  folder_.write(files.core, coreFileOf(target_, space, paths, sample));
  if (!layout.modules.empty())
    files.program = place(layout.modules[programOf(*target_.arch, space).value_or(0)].image);
  return files;
}

}  // namespace unwindcheck
