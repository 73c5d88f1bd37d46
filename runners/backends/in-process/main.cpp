// Usage: in-process LIBRARY
// The backend for an unwinder that walks its own process. It brings each sample back to life here, without
// running any of the recording's code, and calls the library from a signal handler.
#include <dlfcn.h>
#include <sys/auxv.h>

#include "backends/in-process/frame_collector.hpp"
#include "backends/in-process/guard.hpp"
#include "backends/in-process/interruption.hpp"
#include "backends/in-process/revived_memory.hpp"
#include "backends/in-process/snapshot.hpp"

namespace unwindcheck {
namespace {

// Thousands of times what a walk takes.
constexpr std::chrono::milliseconds kTimeForWalk{500};
constexpr std::chrono::milliseconds kTimeForFrame{1};
constexpr std::size_t kFirstWalkFrames = 32;
constexpr const char* kLibgccEntry = "_Unwind_Backtrace";

class InProcessAdapter : public Adapter {
 public:
  InProcessAdapter(const Arch& arch, const Path& library) : collector_(arch), defaultName_(library.stem()) {
    takeSignal();
    installGuard();
    RangeSet others = writablePages();
    load(library);
    if (description_.can_be_rolled_back == 0) return;
    walkOwnStack(arch);
    // The unwinder may be in libgcc_s, which was loaded with the program.
    for (const AddressRange& segment : ownObjectAt(addressOf(dlsym(RTLD_DEFAULT, kLibgccEntry)))->segments)
      others.remove(segment.rounded());
    snapshot_.emplace(writablePages().without(others));
  }

  BackendIdentity identity() const override {
    return {.name = description_.name,
            .version = description_.version,
            .reportsSp = description_.reports_sp != 0,
            .reportsRegisters = description_.reports_registers != 0};
  }

  void setLayout(const AddressSpace& space) override {
    std::vector<LoadedObject> objects;
    for (const ModuleFile& module : space.modules()) {
      objects.push_back(LoadedObject::ofFile(nameFor(module), static_cast<std::uintptr_t>(module.bias),
                                             space.fileOf(objects.size())));
    }
    memory_.show(space, objects);
    for (std::size_t i = 0; i < objects.size(); ++i) {
      if (description_.register_frames != nullptr && lacksHeader(space.modules()[i]))
        terminate(space.modules()[i].ehFrame, objects[i]);
    }
    listRecordedObjects(std::move(objects));
    space_ = &space;
    dropCaches();
  }

  void dropCaches() override {
    if (description_.forget != nullptr) description_.forget();
    if (snapshot_) snapshot_->restore();
    if (description_.register_frames == nullptr) return;
    for (const ModuleFile& module : space_->modules()) {
      if (!lacksHeader(module)) continue;
      // An unwinder that aborts at an entry keeps those before it, and fails where it needs the rest.
      allowProcessorTime(kTimeForWalk);
      guarded([&] {
        description_.register_frames(pointerTo(static_cast<std::uintptr_t>(module.ehFrame.start)));
      });
    }
  }

  void unwind(const Sample& sample, FrameSink& frames) override {
    memory_.show(sample);
    setInterruptedRegisters(sample.registers);
    const std::optional<Mishap> mishap = walk(frames);
    if (!mishap) return;
    // It may hold a lock, or have left a cache half written. The tool starts another process.
    if (!snapshot_) throw Error("{}", mishap->describe());
    frames.crashed(mishap->describe());
    dropCaches();
  }

 private:
  static bool lacksHeader(const ModuleFile& module) {
    return module.ehFrameHeader.size == 0 && module.ehFrame.size != 0;
  }

  // Registered frames must end in a zero length, which crtend supplies. In a program without it, .eh_frame
  // ends its segment and the rest of the page is free.
  static void terminate(Extent ehFrame, const LoadedObject& object) {
    for (const AddressRange& segment : object.segments) {
      if (segment.end == ehFrame.start + ehFrame.size)
        std::fill(pointerTo(segment.end), pointerTo(segment.rounded().end), 0);
    }
  }

  std::string nameFor(const ModuleFile& module) const {
    const bool needsFile =
        description_.opens_files_only_for_tables == 0 || module.debugFrame.size != 0 || lacksHeader(module);
    return needsFile ? module.path : "/dev/null/" + module.name;
  }

  void load(const Path& path) {
    void* library = dlopen(path.c_str(), RTLD_NOW);
    if (library == nullptr) throw Error("{}", dlerror());
    unwind_ = reinterpret_cast<decltype(unwind_)>(dlsym(library, "unwindcheck_unwind"));
    if (unwind_ == nullptr)
      throw Error("{} does not export unwindcheck_unwind; define it as unwindcheck.h declares it",
                  path.string());
    if (const void* entry = dlsym(library, kLibgccEntry);
        entry != nullptr && entry != dlsym(RTLD_DEFAULT, kLibgccEntry))
      throw Error(
          "libgcc's {} would run in place of that of {}; link yours statically, with --exclude-libs=ALL",
          kLibgccEntry, path.string());
    listOwnObjects();
    description_ = {.name = defaultName_.c_str(), .version = "1"};
    if (void* describe = dlsym(library, "unwindcheck_describe"))
      reinterpret_cast<decltype(&unwindcheck_describe)>(describe)(&description_);
    if (description_.name == nullptr || description_.version == nullptr)
      throw Error("unwindcheck_describe left the name or the version NULL; set it, or keep the default");
  }

  // What an unwinder sets up on first use, such as descriptors and thread keys, must not be rolled back.
  void walkOwnStack(const Arch& arch) {
    const std::array<Word, 8> stack{};
    Registers atEntry;
    atEntry[arch.pc] = getauxval(AT_ENTRY);
    atEntry[arch.sp] = addressOf(stack.data());
    setInterruptedRegisters(atEntry);
    FrameSink frames;
    frames.start(kFirstWalkFrames);
    if (const std::optional<Mishap> mishap = walk(frames))
      throw Error("{}, on the backend's own stack and before any sample", mishap->describe());
    listOwnObjects();
  }

  std::optional<Mishap> walk(FrameSink& frames) {
    unwindcheck_walk request = collector_.start(frames);
    allowProcessorTime(kTimeForWalk + frames.limit() * kTimeForFrame);
    return guarded([&] { callFromHandler(unwind_, request); });
  }

  RevivedMemory memory_;
  FrameCollector collector_;
  std::string defaultName_;
  unwindcheck_description description_{};
  decltype(&unwindcheck_unwind) unwind_ = nullptr;
  std::optional<Snapshot> snapshot_;
  const AddressSpace* space_ = nullptr;
};

}  // namespace
}  // namespace unwindcheck

int main(int count, char** arguments) {
  using namespace unwindcheck;
  return serve([&](const Target& target) {
    if (count != 2) throw Error("usage: in-process LIBRARY");
    if (target.arch->name != UNWINDCHECK_HOST)
      throw Unsupported("an unwinder in a process of {} reads only that architecture", UNWINDCHECK_HOST);
    return std::make_unique<InProcessAdapter>(*target.arch, arguments[1]);
  });
}
