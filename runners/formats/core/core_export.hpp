#pragma once

#include "backends/module_files.hpp"
#include "backends/sdk/address_space.hpp"
#include "formats/output_folder.hpp"
#include "recording/reader.hpp"

namespace unwindcheck {

// Writes samples of one recording as core files, with the images that they name.
class CoreExport {
 public:
  // Relative to the folder.
  struct Files {
    Path core;
    // Empty if the sample has no image at all.
    Path program;
  };

  CoreExport(const Recording& recording, OutputFolder& folder);

  Files add(std::uint64_t number, const Entry& entry);

 private:
  void addProgramToEveryLayout();
  const Path& place(const std::shared_ptr<const ElfImage>& image);

  Target target_;
  OutputFolder& folder_;
  std::vector<Layout> layouts_;
  ModuleFiles moduleFiles_;
  std::map<std::shared_ptr<const ElfImage>, Path> images_;
};

}  // namespace unwindcheck
