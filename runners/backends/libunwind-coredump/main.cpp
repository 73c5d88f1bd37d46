// The backend libunwind-coredump: each sample becomes a core file, which libunwind's _UCD_ functions read.
#include <libunwind-coredump.h>

#include "backends/libunwind-native/native_adapter.hpp"
#include "formats/core/core_file.hpp"
#include "formats/core/memory_map.hpp"

namespace unwindcheck {
namespace {

class CoredumpAdapter : public NativeAdapter {
 public:
  explicit CoredumpAdapter(const Target& target)
      : NativeAdapter("libunwind-coredump", target, _UCD_accessors) {}

 private:
  void* present(const Sample& sample) override {
    std::vector<std::string> paths;
    for (const ModuleFile& module : space().modules()) paths.push_back(module.path);
    const MemoryFile file(coreFileOf(target(), space(), paths, sample));
    core_.reset(_UCD_create(file.path().c_str()));
    if (!core_) throw Error("libunwind does not open the core file");
    nameBackingFiles(core_.get(), sample);
    return core_.get();
  }

  // Versions that have this function expect the client to name the file of each mapping, as libunwind's
  // tests/test-coredump-unwind.c does. Later ones rely on the core's NT_FILE note.
  template <typename Core>
  void nameBackingFiles(Core* core, const Sample& sample) const {
    if constexpr (requires { _UCD_add_backing_file_at_vaddr(core, 0, ""); }) {
      for (const Area& area : memoryMap(space(), sample)) {
        if (!area.module || isVdso(space().modules()[*area.module])) continue;
        _UCD_add_backing_file_at_vaddr(core, static_cast<unsigned long>(area.start),
                                       space().modules()[*area.module].path.c_str());
      }
    }
  }

  std::unique_ptr<UCD_info, decltype(&_UCD_destroy)> core_{nullptr, _UCD_destroy};
};

}  // namespace
}  // namespace unwindcheck

int main() {
  using namespace unwindcheck;
  return serve([](const Target& target) { return std::make_unique<CoredumpAdapter>(target); });
}
