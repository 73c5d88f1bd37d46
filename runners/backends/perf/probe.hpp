#pragma once

#include "backends/perf/perf_program.hpp"

namespace unwindcheck {

// How perf prints an address that lies in a file: 6.1 gives the offset, 6.12 the address.
enum class AddressStyle : std::uint8_t { absolute, fileOffset };

// Shows perf one sample of an empty program for `arch`. Throws Unsupported if perf says that it cannot unwind
// such programs.
AddressStyle probe(PerfProgram& perf, const Arch& arch);

}  // namespace unwindcheck
