// What a guest's console tells about its fate.
#pragma once

#include <optional>
#include <string>

namespace unwindcheck {

// A panic, or what kept init from starting the program.
std::optional<std::string> fatalEventIn(std::string_view console);

// Such as "exit status 0"; nothing while the program runs.
std::optional<std::string> programEndIn(std::string_view console);

// The last lines, indented and harmless to a terminal.
std::string endOf(std::string_view console);

}  // namespace unwindcheck
