#pragma once

#include <cstdint>

namespace unwindcheck {

// Who is to blame when an unwinder lacks a value or has a wrong one. `unwinder` means that the tables and the
// sample suffice.
enum class Cause : std::uint8_t { unwinder, tableWrong, tableMissing, sample };

}  // namespace unwindcheck
