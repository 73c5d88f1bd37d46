// A golden chain and an answer, side by side.
#pragma once

#include "explain/investigation.hpp"

namespace unwindcheck {

// Marks frame `focus`, if there is one. Of a long chain it leaves out what is far from there and from frame
// 0.
std::string chainTable(const Subject& subject, const Hearing& hearing, std::string_view backend,
                       std::optional<std::size_t> focus);

// "0x401136 main+0x1c"
std::string addressAndPlace(const Layout& layout, const Frame& frame);

}  // namespace unwindcheck
