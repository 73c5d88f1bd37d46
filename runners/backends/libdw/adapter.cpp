// elfutils' unwinder, driven as eu-stack and perf drive it.
#include "backends/libdw/adapter.hpp"

#include <elfutils/libdwfl.h>

namespace unwindcheck {
namespace {

constexpr pid_t kThread = 1;
// The register number by which newer versions take the pointer authentication mask.
constexpr int kSignatureMaskRegister = -2;

// Tables come from the image itself, never from this machine's files or from debuginfod.
int findNoDebugInfo(Dwfl_Module*, void**, const char*, Dwarf_Addr, const char*, const char*, GElf_Word,
                    char**) {
  return -1;
}

constexpr Dwfl_Callbacks kFileCallbacks{.find_debuginfo = findNoDebugInfo};

class LibdwAdapter : public Adapter {
 public:
  explicit LibdwAdapter(const Target& target) : arch_(*target.arch), signatureMask_(target.signatureMask) {}

  BackendIdentity identity() const override {
    return {.name = "libdw", .version = dwfl_version(nullptr), .reportsSp = true, .reportsRegisters = true};
  }

  void setLayout(const AddressSpace& space) override {
    space_ = &space;
    dropCaches();
  }

  // libdw keeps what it has parsed for as long as the Dwfl lives.
  void dropCaches() override { dwfl_.reset(); }

  void unwind(const Sample& sample, FrameSink& frames) override {
    if (!dwfl_) attach();
    sample_ = &sample;
    frames_ = &frames;
    if (dwfl_getthread_frames(dwfl_.get(), kThread, takeFrame, this) < 0) frames.explain(dwfl_errmsg(-1));
  }

 private:
  static LibdwAdapter& from(void* argument) { return *static_cast<LibdwAdapter*>(argument); }

  static void require(bool succeeded, std::string_view what) {
    if (!succeeded) throw Error("libdw cannot load {}: {}", what, dwfl_errmsg(-1));
  }

  void attach() {
    static constexpr Dwfl_Thread_Callbacks kThreadCallbacks{
        .next_thread = [](Dwfl*, void*, void**) { return pid_t{0}; },
        .get_thread = getThread,
        .memory_read = readMemory,
        .set_initial_registers = setRegisters,
    };
    dwfl_.reset(dwfl_begin(&kFileCallbacks));
    require(dwfl_ != nullptr, "the layout");
    for (const ModuleFile& module : space_->modules()) {
      require(dwfl_report_elf(dwfl_.get(), module.name.c_str(), module.path.c_str(), -1, module.bias,
                              /*add_p_vaddr=*/true) != nullptr,
              module.name);
    }
    require(dwfl_report_end(dwfl_.get(), nullptr, nullptr) == 0, "the layout");
    require(dwfl_attach_state(dwfl_.get(), nullptr, kThread, &kThreadCallbacks, this), "the layout");
  }

  static bool getThread(Dwfl*, pid_t, void* argument, void** threadArgument) {
    *threadArgument = argument;
    return true;
  }

  static bool readMemory(Dwfl*, Dwarf_Addr address, Dwarf_Word* result, void* argument) {
    const LibdwAdapter& self = from(argument);
    const std::optional<Word> word = Memory(*self.sample_, *self.space_).word(self.arch_, address);
    if (word) *result = *word;
    return word.has_value();
  }

  static bool setRegisters(Dwfl_Thread* thread, void* argument) {
    const LibdwAdapter& self = from(argument);
    const Registers& registers = self.sample_->registers;
    for (const RegisterInfo& info : self.arch_.registers) {
      const Dwarf_Word value = registers[info.dwarf];
      if (!dwfl_thread_state_registers(thread, static_cast<int>(info.dwarf), 1, &value)) return false;
    }
    // Unless told otherwise, libdw takes the PC from the column of the return address.
    if (self.arch_.returnColumn != self.arch_.pc)
      dwfl_thread_state_register_pc(thread, registers[self.arch_.pc]);
    if (self.signatureMask_ != 0 &&
        !dwfl_thread_state_registers(thread, kSignatureMaskRegister, 1, &self.signatureMask_)) {
      dwfl_errno();  // An older version has refused it. This clears the error.
    }
    return true;
  }

  static int takeFrame(Dwfl_Frame* state, void* argument) {
    const LibdwAdapter& self = from(argument);
    Frame frame = recoveredFrame(self.arch_, 0, [state](DwarfReg reg, Word& value) {
      return dwfl_frame_reg(state, static_cast<unsigned>(reg), &value) == 0;
    });
    dwfl_errno();  // Or an unknown register would pass for the reason why the chain ends.
    // Asking for this, as clients do, makes libdw take the next step early.
    bool isActivation = false;
    if (!dwfl_frame_pc(state, &frame.pc, &isActivation)) return -1;
    return self.frames_->add(frame) ? DWARF_CB_OK : DWARF_CB_ABORT;
  }

  const Arch& arch_;
  Dwarf_Word signatureMask_;
  std::unique_ptr<Dwfl, decltype(&dwfl_end)> dwfl_{nullptr, dwfl_end};
  const AddressSpace* space_ = nullptr;
  const Sample* sample_ = nullptr;
  FrameSink* frames_ = nullptr;
};

}  // namespace

std::unique_ptr<Adapter> makeLibdwAdapter(const Target& target) {
  return std::make_unique<LibdwAdapter>(target);
}

}  // namespace unwindcheck
