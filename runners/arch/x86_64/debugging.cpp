#include "arch/x86_family/debugging.hpp"

namespace unwindcheck::x86_64 {

extern const Arch kArch;

namespace {

// struct user_regs_struct
constexpr auto kGeneralRegisters = std::to_array<std::string_view>(
    {"r15",    "r14", "r13", "r12",     "rbp",     "rbx", "r11",      "r10", "r9",
     "r8",     "rax", "rcx", "rdx",     "rsi",     "rdi", "orig_rax", "rip", "cs",
     "eflags", "rsp", "ss",  "fs_base", "gs_base", "ds",  "es",       "fs",  "gs"});

std::vector<TargetFeature> features(const Registers&, Word) {
  return x86_family::describe("rax rbx rcx rdx rsi rdi rbp rsp r8 r9 r10 r11 r12 r13 r14 r15 rip", 8, 16,
                              "orig_rax");
}

}  // namespace

extern const Debugging kDebugging{
    .arch = kArch,
    .generalRegisters = kGeneralRegisters,
    .registerNotes = x86_family::registerNotes,
    .gdbArchitecture = "i386:x86-64",
    .llvmTriple = "x86_64-pc-linux-gnu",
    .features = features,
    .syscalls = {.instruction = "\x0f\x05",  // syscall
                 .number = DwarfReg{0},
                 // rdi, rsi, rdx, r10, r8, r9
                 .arguments = {DwarfReg{5}, DwarfReg{4}, DwarfReg{1}, DwarfReg{10}, DwarfReg{8}, DwarfReg{9}},
                 .result = DwarfReg{0}},
};

}  // namespace unwindcheck::x86_64
