// The chains that a case declares in its source, held against those that the shadow stack found.
#pragma once

#include <map>

#include "recording/entry.hpp"
#include "recording/layout.hpp"

namespace unwindcheck {

class DeclaredChains {
 public:
  // Reads the image's section .unwindcheck.chains, if it has one.
  void add(const ElfImage& image);
  // Throws if a chain is declared at the entry's instruction and the entry has another.
  void check(const Arch& arch, const Layout& layout, const Entry& entry);
  void requireAllReached() const;

 private:
  struct Declaration {
    std::string names;
    bool reached = false;
  };

  // By image and link-time address.
  std::multimap<std::pair<const ElfImage*, Address>, Declaration> declarations_;
};

}  // namespace unwindcheck
