#pragma once

#include <map>
#include <set>

#include "formats/output_folder.hpp"
#include "recording/vdso.hpp"

namespace unwindcheck {

// Puts images where perf finds them when its --symfs is the folder.
class PerfImages {
 public:
  struct File {
    // What perf.data calls it.
    std::string name;
    // Empty if it has none.
    Bytes buildId;
  };

  // The names start with `root`, which stands for the folder.
  explicit PerfImages(OutputFolder& folder, Path root = "/") : folder_(folder), root_(std::move(root)) {}

  // Writes the image unless it is there already.
  const File& place(const std::shared_ptr<const ElfImage>& image);

 private:
  void addToCache(const File& file, const ElfImage& image);

  OutputFolder& folder_;
  Path root_;
  std::map<std::shared_ptr<const ElfImage>, File> files_;
  std::set<Path> cached_;
};

}  // namespace unwindcheck
