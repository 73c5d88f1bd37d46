#pragma once

#include <memory>

#include "recording/elf_image.hpp"
#include "recording/sample.hpp"

namespace unwindcheck {

// An image where it was loaded.
struct Module {
  std::shared_ptr<const ElfImage> image;
  // Run-time address minus link-time address.
  Address bias = 0;

  bool contains(Address address) const;
};

// A code address by name. Names are for people and baselines; the judge never compares them.
struct Place {
  // A symbol; else "libc.so.6:.plt", by image and section; else "[anonymous]".
  std::string function;
  // From the start of what `function` names; for anonymous code, from the start of its page.
  std::uint64_t offset = 0;

  // "main+0x1c"
  std::string describe() const;
};

// The modules of an address space at one time.
struct Layout {
  std::vector<Module> modules;

  const Module* findModule(Address address) const;
  Place placeOf(Address address) const;
  // A return address can lie just past a function that ends in a call; it still belongs to that function.
  Place placeOf(const Frame& caller) const;
};

}  // namespace unwindcheck
