#include "system/kernel/probe/programs.hpp"

#include <bpf/bpf.h>

#include <algorithm>
#include <array>

namespace unwindcheck::kernel {
namespace {

constexpr std::size_t kMaxFrames = 64;
using Pcs = std::array<std::uint64_t, kMaxFrames>;

struct Control {
  std::uint32_t fired;
  std::uint32_t usesStackid;
};

struct Slot {
  // What the helper returned: a size, a stack's id, or minus an errno.
  std::int64_t result;
  Pcs pcs;
};

// A program in the making. Registers are numbered as in BPF: 0 for results, 1 to 5 for arguments. An opcode
// without BPF_X takes its immediate.
class Code {
 public:
  void set(int to, std::int32_t value) { add(BPF_ALU64 | BPF_MOV, to, 0, 0, value); }
  void copy(int to, int from, std::int32_t plus = 0) {
    add(BPF_ALU64 | BPF_MOV | BPF_X, to, from);
    if (plus != 0) add(BPF_ALU64 | BPF_ADD, to, 0, 0, plus);
  }
  void setToMap(int to, const FileDescriptor& map, int form = BPF_PSEUDO_MAP_FD) {
    add(BPF_LD | BPF_DW, to, form, 0, map.get());
    add(0);
  }
  void load32(int to, int base, int offset) { add(BPF_LDX | BPF_MEM | BPF_W, to, base, offset); }
  void store(int width, int base, int offset, int from) {
    add(BPF_STX | BPF_MEM | width, base, from, offset);
  }
  void callHelper(bpf_func_id helper) { add(BPF_JMP | BPF_CALL, 0, 0, 0, helper); }
  // The callee starts behind the `finish` that follows.
  void callNextFunction() { add(BPF_JMP | BPF_CALL, 0, BPF_PSEUDO_CALL, 0, 2); }
  // With 1, which lets a perf event take its own sample too.
  void finish() {
    set(0, 1);
    add(BPF_JMP | BPF_EXIT);
  }
  // `comparison` is with 0.
  void skipIf(int comparison, int reg, const auto& writeSkipped) {
    add(BPF_JMP | comparison | BPF_K, reg);
    const std::size_t start = instructions_.size();
    writeSkipped();
    instructions_[start - 1].off = static_cast<std::int16_t>(instructions_.size() - start);
  }

  FileDescriptor load(ProbeKind kind) const {
    bpf_prog_load_opts options{.sz = sizeof options};
    if (kind == ProbeKind::kprobeMulti) options.expected_attach_type = BPF_TRACE_KPROBE_MULTI;
    bpf_prog_type type = BPF_PROG_TYPE_KPROBE;
    if (kind == ProbeKind::tracepoint) type = BPF_PROG_TYPE_TRACEPOINT;
    if (kind == ProbeKind::rawTracepoint) type = BPF_PROG_TYPE_RAW_TRACEPOINT;
    // The helpers are only for programs whose licence goes with the GPL.
    return FileDescriptor(unlessRefused(bpf_prog_load(type, "unwindcheck", "Dual MIT/GPL",
                                                      instructions_.data(), instructions_.size(), &options),
                                        "the BPF program"));
  }

 private:
  void add(int opcode, int to = 0, int from = 0, int offset = 0, std::int32_t immediate = 0) {
    bpf_insn& added = instructions_.emplace_back();
    added.code = static_cast<std::uint8_t>(opcode);
    added.dst_reg = to & 0xf;
    added.src_reg = from & 0xf;
    added.off = static_cast<std::int16_t>(offset);
    added.imm = immediate;
  }

  std::vector<bpf_insn> instructions_;
};

// Takes the next slot and has the chosen helper unwind.
void writeCollector(Code& code, const FileDescriptor& control, const FileDescriptor& slots,
                    const FileDescriptor& stacks) {
  constexpr int kContext = 6;
  constexpr int kSlot = 7;
  constexpr int kUsesStackid = 8;
  constexpr int kKeyOffset = -4;
  code.copy(kContext, 1);
  code.setToMap(1, control, BPF_PSEUDO_MAP_VALUE);
  code.load32(kUsesStackid, 1, offsetof(Control, usesStackid));
  code.load32(2, 1, offsetof(Control, fired));
  code.store(BPF_W, BPF_REG_10, kKeyOffset, 2);
  code.copy(3, 2, 1);
  code.store(BPF_W, 1, offsetof(Control, fired), 3);

  code.setToMap(1, slots);
  code.copy(2, BPF_REG_10, kKeyOffset);
  code.callHelper(BPF_FUNC_map_lookup_elem);
  code.skipIf(BPF_JNE, 0, [&] { code.finish(); });
  code.copy(kSlot, 0);
  const auto callAndFinish = [&](bpf_func_id helper) {
    code.copy(1, kContext);
    code.callHelper(helper);
    code.store(BPF_DW, kSlot, offsetof(Slot, result), 0);
    code.finish();
  };
  code.skipIf(BPF_JEQ, kUsesStackid, [&] {
    code.setToMap(2, stacks);
    code.set(3, BPF_F_REUSE_STACKID);
    callAndFinish(BPF_FUNC_get_stackid);
  });
  code.copy(2, kSlot, offsetof(Slot, pcs));
  code.set(3, sizeof(Pcs));
  code.set(4, 0);
  callAndFinish(BPF_FUNC_get_stack);
}

FileDescriptor makeMap(bpf_map_type type, std::uint32_t valueSize, std::uint32_t entries) {
  bpf_map_create_opts options{.sz = sizeof options};
  if (type == BPF_MAP_TYPE_ARRAY) options.map_flags = BPF_F_MMAPABLE;
  return FileDescriptor(unlessRefused(
      bpf_map_create(type, nullptr, sizeof(std::uint32_t), valueSize, entries, &options), "a BPF map"));
}

// Adds nothing for a program that is interpreted.
void addCompiled(const FileDescriptor& program, std::array<const char*, 2> names,
                 std::vector<KernelFunction>& functions) {
  std::array<std::uint64_t, 2> addresses{};
  std::array<std::uint32_t, 2> sizes{};
  bpf_prog_info info{};
  info.nr_jited_ksyms = info.nr_jited_func_lens = addresses.size();
  info.jited_ksyms = reinterpret_cast<std::uintptr_t>(addresses.data());
  info.jited_func_lens = reinterpret_cast<std::uintptr_t>(sizes.data());
  std::uint32_t size = sizeof info;
  if (bpf_obj_get_info_by_fd(program.get(), &info, &size) < 0)
    throw systemError("cannot ask about a BPF program");
  for (std::size_t i = 0; i < info.nr_jited_ksyms && info.jited_prog_len > 0; ++i)
    functions.push_back({names.at(i), addresses[i], sizes[i]});
}

}  // namespace

Programs::Programs(const Setup& setup, std::uint32_t capacity)
    : capacity_(capacity),
      control_(makeMap(BPF_MAP_TYPE_ARRAY, sizeof(Control), 1)),
      slots_(makeMap(BPF_MAP_TYPE_ARRAY, sizeof(Slot), capacity)),
      stacks_(makeMap(BPF_MAP_TYPE_STACK_TRACE, sizeof(Pcs), 8)),
      jumpTable_(makeMap(BPF_MAP_TYPE_PROG_ARRAY, sizeof(int), 1)),
      controlMemory_(control_, sizeof(Control)),
      slotMemory_(slots_, capacity * sizeof(Slot)) {
  Code entry;
  if (setup.route != Route::direct) {
    // So that its frame is not empty.
    entry.store(BPF_DW, BPF_REG_10, -24, 1);
  }
  if (setup.route == Route::call) {
    entry.callNextFunction();
    entry.finish();
  }
  if (setup.route == Route::tailCall) {
    entry.setToMap(2, jumpTable_);
    entry.set(3, 0);
    entry.callHelper(BPF_FUNC_tail_call);
    entry.finish();

    Code callee;
    writeCollector(callee, control_, slots_, stacks_);
    tailCallee_ = callee.load(setup.kind);
    const std::uint32_t key = 0;
    const int program = tailCallee_.get();
    unlessRefused(bpf_map_update_elem(jumpTable_.get(), &key, &program, BPF_ANY),
                  "the target of a tail call");
  } else {
    writeCollector(entry, control_, slots_, stacks_);
  }
  entry_ = entry.load(setup.kind);
}

std::vector<KernelFunction> Programs::compiled() const {
  std::vector<KernelFunction> functions;
  addCompiled(entry_, {"bpf_prog_entry", "bpf_prog_callee"}, functions);
  if (tailCallee_) addCompiled(tailCallee_, {"bpf_prog_tail_callee"}, functions);
  return functions;
}

void Programs::use(Helper helper) {
  *controlMemory_.as<Control>() = {0, helper == Helper::getStackid ? 1U : 0U};
}

std::vector<RawChain> Programs::chains() const {
  const Control control = *controlMemory_.as<Control>();
  if (control.fired > capacity_)
    throw Error("the probe fired {} times, and has room for {}", control.fired, capacity_);
  std::vector<RawChain> chains;
  for (const Slot& slot : std::span(slotMemory_.as<Slot>(), control.fired)) {
    RawChain& chain = chains.emplace_back();
    if (slot.result < 0) {
      chain.error = -slot.result;
    } else if (control.usesStackid == 0) {
      chain.pcs.assign(slot.pcs.data(),
                       slot.pcs.data() + static_cast<std::size_t>(slot.result) / sizeof(std::uint64_t));
    } else {
      const auto id = static_cast<std::uint32_t>(slot.result);
      Pcs pcs{};
      if (bpf_map_lookup_elem(stacks_.get(), &id, pcs.data()) < 0) chain.error = errno;
      // The map fills a value up with zeros.
      chain.pcs.assign(pcs.begin(), pcs.end());
      while (!chain.pcs.empty() && chain.pcs.back() == 0) chain.pcs.pop_back();
    }
  }
  return chains;
}

}  // namespace unwindcheck::kernel
