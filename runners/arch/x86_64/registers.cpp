#include <elf.h>

#include "arch/arch.hpp"

namespace unwindcheck::x86_64 {
namespace {

constexpr auto kAliases = std::to_array<std::string_view>({"amd64", "x86-64", "x64"});

// clang-format off
constexpr std::array kRegisters{
    //          name   DWARF  GDB  libunwind  perf
    registerRow("rax",    0,    0,    0,        0),
    registerRow("rdx",    1,    3,    1,        3),
    registerRow("rcx",    2,    2,    2,        2),
    registerRow("rbx",    3,    1,    3,        1),
    registerRow("rsi",    4,    4,    4,        4),
    registerRow("rdi",    5,    5,    5,        5),
    registerRow("rbp",    6,    6,    6,        6),
    registerRow("rsp",    7,    7,    7,        7),
    registerRow("r8",     8,    8,    8,       16),
    registerRow("r9",     9,    9,    9,       17),
    registerRow("r10",   10,   10,   10,       18),
    registerRow("r11",   11,   11,   11,       19),
    registerRow("r12",   12,   12,   12,       20),
    registerRow("r13",   13,   13,   13,       21),
    registerRow("r14",   14,   14,   14,       22),
    registerRow("r15",   15,   15,   15,       23),
    registerRow("rip",   16,   16,   16,        8),
};
// clang-format on

constexpr std::array kCalleeSaved{DwarfReg{3},  DwarfReg{6},  DwarfReg{12},
                                  DwarfReg{13}, DwarfReg{14}, DwarfReg{15}};

}  // namespace

extern const Arch kArch{
    .name = "x86_64",
    .aliases = kAliases,
    .elfMachine = EM_X86_64,
    .wordSize = 8,
    .registers = kRegisters,
    .pc = DwarfReg{16},
    .sp = DwarfReg{7},
    .framePointer = DwarfReg{6},
    .returnColumn = DwarfReg{16},
    .calleeSaved = kCalleeSaved,
    .perfRegisters = 0xff'0fff,  // all but ds, es, fs and gs
};

}  // namespace unwindcheck::x86_64
