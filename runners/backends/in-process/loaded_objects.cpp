#include "backends/in-process/loaded_objects.hpp"

#include <dlfcn.h>

#include "support/error.hpp"
#include "support/wire.hpp"

namespace unwindcheck {
namespace {

using Visitor = int (*)(dl_phdr_info*, std::size_t, void*);

std::vector<LoadedObject> recorded;
std::vector<LoadedObject> own;
// Caches of the list are keyed on this.
unsigned long long changes = 0;

template <typename Function>
Function* fromDynamicLinker(const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

const LoadedObject* findIn(const std::vector<LoadedObject>& objects,
                           std::vector<AddressRange> LoadedObject::*part, std::uintptr_t address) {
  for (const LoadedObject& object : objects) {
    for (const AddressRange& range : object.*part) {
      if (range.contains(address)) return &object;
    }
  }
  return nullptr;
}

// What data-relative pointers in a module's tables count from, where the ABI has such a thing.
template <typename Found>
void setDataBase(const LoadedObject& object, Found& found) {
  if constexpr (requires { found.dlfo_eh_dbase; }) {
    found.dlfo_eh_dbase = nullptr;
    if (object.dynamicSection == 0) return;
    for (const auto* entry = pointerTo<ElfW(Dyn)>(object.dynamicSection); entry->d_tag != DT_NULL; ++entry) {
      if (entry->d_tag == DT_PLTGOT) found.dlfo_eh_dbase = pointerTo(object.bias + entry->d_un.d_ptr);
    }
  }
}

}  // namespace

LoadedObject::LoadedObject(std::string objectName, std::uintptr_t objectBias,
                           std::span<const ElfW(Phdr)> programHeaders)
    : name(std::move(objectName)), bias(objectBias), headers(programHeaders) {
  for (const ElfW(Phdr) & header : headers) {
    const std::uintptr_t start = bias + header.p_vaddr;
    if (header.p_type == PT_LOAD && header.p_memsz != 0) segments.push_back({start, start + header.p_memsz});
    if (header.p_type == PT_LOAD && (header.p_flags & PF_X) != 0)
      code.push_back({start, start + header.p_memsz});
    if (header.p_type == PT_GNU_EH_FRAME) ehFrameHeader = start;
    if (header.p_type == PT_DYNAMIC) dynamicSection = start;
  }
}

LoadedObject LoadedObject::ofFile(std::string name, std::uintptr_t bias, ByteView file) {
  const auto elf = WireReader(file).fixed<ElfW(Ehdr)>();
  WireReader reader(file);
  reader.raw(elf.e_phoff);
  const ByteView table = reader.raw(elf.e_phnum * sizeof(ElfW(Phdr)));
  return {std::move(name), bias, {reinterpret_cast<const ElfW(Phdr)*>(table.data()), elf.e_phnum}};
}

void listOwnObjects() {
  own.clear();
  ++changes;
  fromDynamicLinker<decltype(dl_iterate_phdr)>("dl_iterate_phdr")(
      [](dl_phdr_info* info, std::size_t, void*) {
        own.emplace_back(info->dlpi_name, info->dlpi_addr, std::span(info->dlpi_phdr, info->dlpi_phnum));
        return 0;
      },
      nullptr);
}

const LoadedObject* ownObjectAt(std::uintptr_t address) { return findIn(own, &LoadedObject::code, address); }

void listRecordedObjects(std::vector<LoadedObject> objects) {
  recorded = std::move(objects);
  ++changes;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name,readability-identifier-naming,bugprone-reserved-identifier)
extern "C" int dl_iterate_phdr(Visitor visit, void* argument) {
  if (own.empty()) listOwnObjects();
  for (const std::vector<LoadedObject>* objects : {&recorded, &own}) {
    for (const LoadedObject& object : *objects) {
      dl_phdr_info info{.dlpi_addr = object.bias,
                        .dlpi_name = object.name.c_str(),
                        .dlpi_phdr = object.headers.data(),
                        .dlpi_phnum = static_cast<ElfW(Half)>(object.headers.size()),
                        .dlpi_adds = changes,
                        .dlpi_subs = changes};
      if (const int result = visit(&info, sizeof info, argument); result != 0) return result;
    }
  }
  return 0;
}

extern "C" int _dl_find_object(void* address, dl_find_object* found) noexcept {
  const LoadedObject* object = findIn(recorded, &LoadedObject::segments, addressOf(address));
  if (object == nullptr) {
    static auto* const original = fromDynamicLinker<decltype(_dl_find_object)>("_dl_find_object");
    return original(address, found);
  }
  static link_map map;
  map = {.l_addr = object->bias,
         .l_name = const_cast<char*>(object->name.c_str()),
         .l_ld = pointerTo<ElfW(Dyn)>(object->dynamicSection)};
  found->dlfo_flags = 0;
  found->dlfo_map_start = pointerTo(object->segments.front().start);
  found->dlfo_map_end = pointerTo(object->segments.back().end);
  found->dlfo_link_map = &map;
  found->dlfo_eh_frame = pointerTo(object->ehFrameHeader);
  setDataBase(*object, *found);
  return 0;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name,readability-identifier-naming,bugprone-reserved-identifier)

}  // namespace unwindcheck
