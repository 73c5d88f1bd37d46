#include <elf.h>

#include "arch/arch.hpp"

namespace unwindcheck::i686 {
namespace {

constexpr auto kAliases = std::to_array<std::string_view>({"i386", "i486", "i586", "x86", "ia32"});

// clang-format off
constexpr std::array kRegisters{
    //          name   DWARF  GDB  libunwind  perf
    registerRow("eax",    0,    0,    0,        0),
    registerRow("ecx",    1,    1,    2,        2),
    registerRow("edx",    2,    2,    1,        3),
    registerRow("ebx",    3,    3,    3,        1),
    registerRow("esp",    4,    4,    7,        7),
    registerRow("ebp",    5,    5,    6,        6),
    registerRow("esi",    6,    6,    4,        4),
    registerRow("edi",    7,    7,    5,        5),
    registerRow("eip",    8,    8,    8,        8),
};
// clang-format on

constexpr std::array kCalleeSaved{DwarfReg{3}, DwarfReg{5}, DwarfReg{6}, DwarfReg{7}};

}  // namespace

extern const Arch kArch{
    .name = "i686",
    .aliases = kAliases,
    .elfMachine = EM_386,
    .wordSize = 4,
    .registers = kRegisters,
    .pc = DwarfReg{8},
    .sp = DwarfReg{4},
    .framePointer = DwarfReg{5},
    .returnColumn = DwarfReg{8},
    .calleeSaved = kCalleeSaved,
    .perfRegisters = 0xffff,
    .widerKernel = "x86_64",
};

}  // namespace unwindcheck::i686
