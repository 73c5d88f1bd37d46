#include "arch/x86_family/debugging.hpp"

namespace unwindcheck::i686 {

extern const Arch kArch;

namespace {

// struct user_regs_struct
constexpr auto kGeneralRegisters =
    std::to_array<std::string_view>({"ebx", "ecx", "edx", "esi", "edi", "ebp", "eax", "ds", "es", "fs", "gs",
                                     "orig_eax", "eip", "cs", "eflags", "esp", "ss"});

std::vector<TargetFeature> features(const Registers&, Word) {
  return x86_family::describe("eax ecx edx ebx esp ebp esi edi eip", 4, 8, "orig_eax");
}

}  // namespace

extern const Debugging kDebugging{
    .arch = kArch,
    .generalRegisters = kGeneralRegisters,
    .userIdBytes = 2,
    .registerNotes = x86_family::registerNotes,
    .gdbArchitecture = "i386",
    .llvmTriple = "i386-pc-linux-gnu",
    .features = features,
    .syscalls = {.instruction = "\xcd\x80",  // int $0x80
                 .number = DwarfReg{0},
                 // ebx, ecx, edx, esi, edi, ebp
                 .arguments = {DwarfReg{3}, DwarfReg{1}, DwarfReg{2}, DwarfReg{6}, DwarfReg{7}, DwarfReg{5}},
                 .result = DwarfReg{0}},
};

}  // namespace unwindcheck::i686
