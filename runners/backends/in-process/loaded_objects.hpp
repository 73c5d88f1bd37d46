// This program's dl_iterate_phdr and _dl_find_object, which take the place of the dynamic linker's and list a
// recording's modules before the process's own. They take no lock, so a walk can be abandoned anywhere.
#pragma once

#include <link.h>

#include <span>
#include <string>

#include "backends/in-process/pages.hpp"
#include "support/bytes.hpp"

namespace unwindcheck {

struct LoadedObject {
  LoadedObject(std::string objectName, std::uintptr_t objectBias, std::span<const ElfW(Phdr)> programHeaders);
  // `file` must outlive the object.
  static LoadedObject ofFile(std::string name, std::uintptr_t bias, ByteView file);

  std::string name;
  std::uintptr_t bias;
  std::span<const ElfW(Phdr)> headers;
  std::vector<AddressRange> segments;
  std::vector<AddressRange> code;
  // 0 if there is none.
  std::uintptr_t ehFrameHeader = 0;
  std::uintptr_t dynamicSection = 0;
};

// Takes note of what the dynamic linker has loaded by now.
void listOwnObjects();
// The one that has code there.
const LoadedObject* ownObjectAt(std::uintptr_t address);

void listRecordedObjects(std::vector<LoadedObject> objects);

}  // namespace unwindcheck
