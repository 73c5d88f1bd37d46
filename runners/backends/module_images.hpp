#pragma once

#include <map>

#include "backends/sdk/address_space.hpp"
#include "recording/layout.hpp"

namespace unwindcheck {

// The way back from ModuleFiles, for an adapter that uses the tool's own libraries. Each file is parsed once.
class ModuleImages {
 public:
  Layout layoutOf(const AddressSpace& space) {
    Layout layout;
    for (std::size_t i = 0; i < space.modules().size(); ++i) {
      const ModuleFile& module = space.modules()[i];
      std::shared_ptr<const ElfImage>& image = imagesByPath_[module.path];
      const ByteView file = space.fileOf(i);
      if (!image) image = std::make_shared<ElfImage>(module.name, Bytes(file.begin(), file.end()));
      layout.modules.push_back({image, module.bias});
    }
    return layout;
  }

 private:
  std::map<std::string, std::shared_ptr<const ElfImage>> imagesByPath_;
};

}  // namespace unwindcheck
