#include <elf.h>

#include "arch/arch.hpp"

namespace unwindcheck::aarch64 {
namespace {

constexpr auto kAliases = std::to_array<std::string_view>({"arm64"});

// clang-format off
constexpr std::array kRegisters{
    //          name   DWARF  GDB  libunwind  perf
    registerRow("x0",     0,    0,    0,        0),
    registerRow("x1",     1,    1,    1,        1),
    registerRow("x2",     2,    2,    2,        2),
    registerRow("x3",     3,    3,    3,        3),
    registerRow("x4",     4,    4,    4,        4),
    registerRow("x5",     5,    5,    5,        5),
    registerRow("x6",     6,    6,    6,        6),
    registerRow("x7",     7,    7,    7,        7),
    registerRow("x8",     8,    8,    8,        8),
    registerRow("x9",     9,    9,    9,        9),
    registerRow("x10",   10,   10,   10,       10),
    registerRow("x11",   11,   11,   11,       11),
    registerRow("x12",   12,   12,   12,       12),
    registerRow("x13",   13,   13,   13,       13),
    registerRow("x14",   14,   14,   14,       14),
    registerRow("x15",   15,   15,   15,       15),
    registerRow("x16",   16,   16,   16,       16),
    registerRow("x17",   17,   17,   17,       17),
    registerRow("x18",   18,   18,   18,       18),
    registerRow("x19",   19,   19,   19,       19),
    registerRow("x20",   20,   20,   20,       20),
    registerRow("x21",   21,   21,   21,       21),
    registerRow("x22",   22,   22,   22,       22),
    registerRow("x23",   23,   23,   23,       23),
    registerRow("x24",   24,   24,   24,       24),
    registerRow("x25",   25,   25,   25,       25),
    registerRow("x26",   26,   26,   26,       26),
    registerRow("x27",   27,   27,   27,       27),
    registerRow("x28",   28,   28,   28,       28),
    registerRow("x29",   29,   29,   29,       29),
    registerRow("x30",   30,   30,   30,       30),
    registerRow("sp",    31,   31,   31,       31),
    registerRow("pc",    32,   32,   32,       32),
    registerRow("vg",    46, 0xff,   46,       46),  // SVE vector length in 8-byte granules; 0 until the program uses it
};
// clang-format on

constexpr std::array kCalleeSaved{DwarfReg{19}, DwarfReg{20}, DwarfReg{21}, DwarfReg{22},
                                  DwarfReg{23}, DwarfReg{24}, DwarfReg{25}, DwarfReg{26},
                                  DwarfReg{27}, DwarfReg{28}, DwarfReg{29}};

}  // namespace

extern const Arch kArch{
    .name = "aarch64",
    .aliases = kAliases,
    .elfMachine = EM_AARCH64,
    .wordSize = 8,
    .registers = kRegisters,
    .pc = DwarfReg{32},
    .sp = DwarfReg{31},
    .framePointer = DwarfReg{29},
    .returnColumn = DwarfReg{30},
    .calleeSaved = kCalleeSaved,
    .perfRegisters = 0x4001'ffff'ffff,  // with vg, as on a CPU that has SVE
    // With 48-bit addresses and the top byte ignored, as Linux and QEMU set it up.
    .signatureMask = 0x007f'0000'0000'0000,
    .returnSignState = DwarfReg{34},  // RA_SIGN_STATE
};

}  // namespace unwindcheck::aarch64
