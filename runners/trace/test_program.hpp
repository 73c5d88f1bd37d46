// A program that a test compiles from a string and records through the tool.
#pragma once

#include <set>

#include "recording/reader.hpp"
#include "support/testing.hpp"

namespace unwindcheck {

class TestProgram {
 public:
  // `source` is C, with the common headers of the C library and EXPECT_CHAIN already included.
  TestProgram(const Arch& arch, const std::string& source,
              const std::vector<std::string>& flags = {"-static"});

  CommandResult record(const std::vector<std::string>& options = {}) const;
  // Records, and expects that to work and the program to exit with status 0.
  Recording recordWell(const std::vector<std::string>& options = {}) const;

  const ScratchDirectory scratch;
  const Path program = scratch / "program";
  const Path output = scratch / "program.ucr";
};

// The first chain of every sample, as the names of its functions: "leaf main _start".
std::set<std::string> chainsIn(const Recording& recording);

inline std::string archName(const testing::TestParamInfo<const Arch*>& info) {
  return std::string(info.param->name);
}
inline auto everyArch() { return testing::ValuesIn(allArchs().begin(), allArchs().end()); }

}  // namespace unwindcheck
