// libunwind's remote API leaves it to the client to find the FDE for an address. This does so with
// libunwind's own search and parser.
#pragma once

#include <libunwind.h>

#include "backends/protocol.hpp"

namespace unwindcheck {

// How libunwind reaches the memory that holds the tables.
struct RemoteSpace {
  unw_addr_space_t space;
  void* argument;
};

// The FDEs of a section that has no search table, by address.
class FdeIndex {
 public:
  enum class Format { ehFrame, debugFrame };

  FdeIndex(const RemoteSpace& remote, Extent section, Format format, Address bias);
  int find(unw_word_t ip, unw_proc_info_t* info, int needUnwindInfo) const;

 private:
  struct Fde {
    unw_word_t start;
    unw_word_t end;
    unw_word_t address;
  };

  int parse(unw_word_t* address, unw_proc_info_t* info, int needUnwindInfo) const;

  RemoteSpace remote_;
  unw_word_t section_;
  Format format_;
  unw_word_t bias_;
  std::vector<Fde> fdes_;
};

// For one module.
class FdeFinder {
 public:
  // `debugFrame` is where `remote` shows that section.
  FdeFinder(const RemoteSpace& remote, const ModuleFile& module, Extent debugFrame);
  // With the results of the accessor find_proc_info.
  int find(unw_word_t ip, unw_proc_info_t* info, int needUnwindInfo);

 private:
  void readHeader(const ModuleFile& module, Extent& ehFrame);
  int findInEhFrame(unw_word_t ip, unw_proc_info_t* info, int needUnwindInfo);

  RemoteSpace remote_;
  std::optional<unw_dyn_info_t> searchTable_;
  std::optional<FdeIndex> ehFrame_;
  std::optional<FdeIndex> debugFrame_;
};

}  // namespace unwindcheck
