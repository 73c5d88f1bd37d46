// What the host and the guest's init agree on.
#pragma once

#include <string_view>

namespace unwindcheck {

// The program and its arguments, each ending in a NUL.
constexpr std::string_view kCommandFile = "command";
// Modules named 0, 1, ... in the order of loading.
constexpr std::string_view kModuleFolder = "modules";

// Lines of the console that tell how the guest ended start with one of these.
constexpr std::string_view kProgramEnded = "init: the program ended with ";
constexpr std::string_view kCannotStart = "init: cannot start: ";

}  // namespace unwindcheck
