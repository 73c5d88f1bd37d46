#pragma once

#include <sys/types.h>

#include <unordered_set>

#include "trace/traced_process.hpp"

namespace unwindcheck {

constexpr Address kPageSize = 4096;
constexpr pid_t kThisProcess = 0;

// A guest of QEMU's user mode, seen through the host's view of the QEMU process. That view does not tell the
// guest's libraries from QEMU's own, so a module is discovered when one of its addresses is asked for.
class EmulatedProcess : public TracedProcess {
 public:
  EmulatedProcess(const Arch& arch, pid_t pid, Address guestBase)
      : arch_(arch), pid_(pid), guestBase_(guestBase) {}

  std::size_t read(Address address, std::span<std::uint8_t> into) const override;

  const Module* discover(Address address) override;
  const Layout& layout() const override { return layout_; }

  // Looks in the auxiliary vector.
  void findVdso(Address sp) override;
  void mappingsChanged() override;
  std::uint64_t generation() const override { return generation_; }

 private:
  struct FilePlace {
    std::string path;
    std::uint64_t inode = 0;
    std::uint64_t offset = 0;
  };
  // An address at which a module was found, and what was mapped there.
  struct Witness {
    Address address;
    FilePlace place;
  };

  pid_t liveThread() const;
  std::string readMaps() const;
  FilePlace findFile(const std::string& maps, Address address) const;
  std::shared_ptr<const ElfImage> loadImage(const FilePlace& place);
  const Module* add(Module module, Witness witness);

  const Arch& arch_;
  pid_t pid_;
  Address guestBase_;
  Layout layout_;
  std::optional<Module> vdso_;
  // One for each module.
  std::vector<Witness> witnesses_;
  std::uint64_t generation_ = 0;
  std::unordered_set<Address> anonymousPages_;
  std::vector<std::shared_ptr<const ElfImage>> images_;
};

}  // namespace unwindcheck
