// The backend libunwind-ptrace: each sample is put into a child, which libunwind's _UPT_ functions read.
// With --guest it answers guest_relay.cpp instead of the tool.
#include <libunwind-ptrace.h>

#include <algorithm>

#include "backends/libunwind-native/native_adapter.hpp"
#include "backends/libunwind-ptrace/batch.hpp"
#include "backends/libunwind-ptrace/image_copies.hpp"
#include "backends/libunwind-ptrace/tracee.hpp"
#include "system/channel.hpp"

namespace unwindcheck {
namespace {

unw_accessors_t readOnlyAccessors() {
  unw_accessors_t accessors = _UPT_accessors;
  accessors.access_mem = [](unw_addr_space_t space, unw_word_t address, unw_word_t* value, int write,
                            void* info) {
    return write != 0 ? -UNW_EINVAL : _UPT_access_mem(space, address, value, write, info);
  };
  accessors.access_reg = [](unw_addr_space_t space, unw_regnum_t reg, unw_word_t* value, int write,
                            void* info) {
    return write != 0 ? -UNW_EREADONLYREG : _UPT_access_reg(space, reg, value, write, info);
  };
  return accessors;
}

class PtraceAdapter : public NativeAdapter {
 public:
  explicit PtraceAdapter(const Target& target)
      : NativeAdapter("libunwind-ptrace", target, readOnlyAccessors()) {}

  void setLayout(const AddressSpace& space) override {
    NativeAdapter::setLayout(space);
    info_.reset();
    for (const Area& area : std::exchange(mapped_, {})) tracee_.unmap(area);
    images_.clear();
  }

 private:
  // In a real process the vDSO has no file either.
  bool hasFile(const Area& area) const { return area.module && !isVdso(space().modules()[*area.module]); }

  void* present(const Sample& sample) override {
    const std::vector<Area> areas = memoryMap(space(), sample);
    for (const Area& area : mapped_) {
      if (std::ranges::count(areas, area) == 0) tracee_.unmap(area);
    }
    for (const Area& area : areas) {
      if (std::ranges::count(mapped_, area) == 0)
        tracee_.map(area, hasFile(area) ? images_.pathOf(space(), area.module.value_or(0)) : "");
      if (!hasFile(area)) tracee_.write(area.start, contentOf(area, space(), sample));
    }
    mapped_ = areas;
    tracee_.setRegisters(sample.registers);
    if (!info_) info_.reset(_UPT_create(tracee_.pid()));
    return info_.get();
  }

  ImageCopies images_;
  Tracee tracee_{*target().arch};
  std::vector<Area> mapped_;
  std::unique_ptr<void, decltype(&_UPT_destroy)> info_{nullptr, _UPT_destroy};
};

}  // namespace
}  // namespace unwindcheck

int main(int argc, char** argv) try {
  using namespace unwindcheck;
  const AdapterFactory makeAdapter = [](const Target& target) {
    return std::make_unique<PtraceAdapter>(target);
  };
  if (argc < 2 || std::string_view(argv[1]) != "--guest") return serve(makeAdapter);
  // A guest has no /tmp.
  setenv("TMPDIR", "/", 1);
  for (;;) sendToHost(replyTo(receiveFromHost(), makeAdapter));
} catch (const std::exception& failure) {
  std::fprintf(stderr, "%s\n", failure.what());
  return 2;
}
