#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace unwindcheck {

// Honours the quotes and backslashes of a POSIX shell. Unlike wordexp(3), it expands nothing.
std::vector<std::string> splitShellWords(std::string_view command);

// A command that a shell splits into `words`.
std::string joinShellWords(const std::vector<std::string>& words);

}  // namespace unwindcheck
