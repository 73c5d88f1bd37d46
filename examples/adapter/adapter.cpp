// A complete adapter. Its unwinder is of a kind that profilers often have: libdw finds the row of .eh_frame
// for an address, and a few lines here apply it. docs/adding-an-unwinder.md walks through it.
#include <dwarf.h>
#include <elfutils/libdwfl.h>
#include <fcntl.h>

#include <cstdlib>
#include <map>

#include "backends/sdk/adapter.hpp"

using namespace unwindcheck;

namespace {

// The registers that are known in a frame, by DWARF number.
using State = std::map<Dwarf_Word, Word>;

std::optional<Word> valueIn(const State& state, Dwarf_Word number, Word offset = 0) {
  const auto found = state.find(number);
  return found == state.end() ? std::nullopt : std::optional(found->second + offset);
}

struct Table {
  explicit Table(const ModuleFile& module) : file(openFile(module.path, O_RDONLY)) {}

  FileDescriptor file;
  std::unique_ptr<Elf, decltype(&elf_end)> elf{elf_begin(file.get(), ELF_C_READ_MMAP, nullptr), elf_end};
  std::unique_ptr<Dwarf_CFI, decltype(&dwarf_cfi_end)> cfi{dwarf_getcfi_elf(elf.get()), dwarf_cfi_end};
};

class Example : public Adapter {
 public:
  explicit Example(const Target& target) : arch_(*target.arch), signatureMask_(target.signatureMask) {}

  BackendIdentity identity() const override {
    return {.name = "example", .version = dwfl_version(nullptr), .reportsSp = true, .reportsRegisters = true};
  }

  void setLayout(const AddressSpace& space) override {
    space_ = &space;
    dropCaches();
  }

  void dropCaches() override { tables_.clear(); }

  void unwind(const Sample& sample, FrameSink& frames) override {
    const Memory memory(sample, *space_);
    State state;
    for (const RegisterInfo& info : arch_.registers) state[number(info.dwarf)] = sample.registers[info.dwarf];
    const auto recover = [&](DwarfReg reg, Word& word) {
      word = valueIn(state, number(reg)).value_or(0);
      return state.contains(number(reg));
    };

    // A return address may lie just past its function. It is looked up less one, and reported as it is.
    bool isExact = true;
    while (const std::optional<Address> pc = valueIn(state, number(arch_.pc))) {
      if (!frames.add(recoveredFrame(arch_, *pc, recover))) return;
      const Row row = rowAt(isExact ? *pc : *pc - 1);
      if (!row) return frames.explain("no table covers the frame");
      const int returnColumn = dwarf_frame_info(row.get(), nullptr, nullptr, &isExact);
      state = callerOf(state, row.get(), memory);
      const std::optional<Word> returnAddress = valueIn(state, static_cast<Dwarf_Word>(returnColumn));
      if (!returnAddress) return;
      state[number(arch_.pc)] = *returnAddress & ~signatureMask_;
    }
  }

 private:
  using Row = std::unique_ptr<Dwarf_Frame, decltype(&std::free)>;

  static Dwarf_Word number(DwarfReg reg) { return static_cast<Dwarf_Word>(reg); }

  Row rowAt(Address address) {
    Dwarf_Frame* row = nullptr;
    if (const std::optional<std::size_t> index = space_->moduleAt(address)) {
      const ModuleFile& module = space_->modules()[*index];
      Dwarf_CFI* cfi = tables_.try_emplace(*index, module).first->second.cfi.get();
      if (dwarf_cfi_addrframe(cfi, address - module.bias, &row) != 0) row = nullptr;
    }
    return {row, std::free};
  }

  State callerOf(const State& state, Dwarf_Frame* row, const Memory& memory) const {
    Dwarf_Op* ops = nullptr;
    std::size_t count = 0;
    if (dwarf_frame_cfa(row, &ops, &count) != 0) return {};
    const std::optional<Word> cfa = evaluate({ops, count}, state, {}, memory);
    if (!cfa) return {};

    State caller{{number(arch_.sp), *cfa}};
    for (const RegisterInfo& info : arch_.registers) {
      std::array<Dwarf_Op, 3> room{};
      if (dwarf_frame_register(row, static_cast<int>(info.dwarf), room.data(), &ops, &count) != 0) continue;
      // No operators at all mean "unchanged". A list gives an address, unless it ends in one of these two.
      std::optional<Word> value =
          ops == nullptr ? valueIn(state, number(info.dwarf)) : evaluate({ops, count}, state, cfa, memory);
      if (value && count > 0 && ops[count - 1].atom != DW_OP_stack_value && ops[count - 1].atom != DW_OP_regx)
        value = memory.word(arch_, *value);
      if (value) caller[number(info.dwarf)] = *value;
    }
    return caller;
  }

  // Knows only the operators of everyday rules, so the suite has faults to find.
  std::optional<Word> evaluate(std::span<const Dwarf_Op> ops, const State& state, std::optional<Word> cfa,
                               const Memory& memory) const {
    std::optional<Word> top;
    for (const Dwarf_Op& op : ops) {
      if (op.atom == DW_OP_call_frame_cfa) {
        top = cfa;
      } else if (op.atom == DW_OP_regx || op.atom == DW_OP_bregx) {
        top = valueIn(state, op.number, op.atom == DW_OP_bregx ? op.number2 : 0);
      } else if (op.atom >= DW_OP_breg0 && op.atom <= DW_OP_breg31) {
        top = valueIn(state, op.atom - DW_OP_breg0, op.number);
      } else if (op.atom == DW_OP_plus_uconst && top) {
        *top += op.number;
      } else if (op.atom == DW_OP_deref && top) {
        top = memory.word(arch_, *top & arch_.wordMask());
      } else if (op.atom != DW_OP_stack_value) {
        return std::nullopt;
      }
    }
    return top ? std::optional(*top & arch_.wordMask()) : top;
  }

  const Arch& arch_;
  Word signatureMask_;
  const AddressSpace* space_ = nullptr;
  std::map<std::size_t, Table> tables_;
};

}  // namespace

int main() {
  elf_version(EV_CURRENT);
  return serve([](const Target& target) { return std::make_unique<Example>(target); });
}
