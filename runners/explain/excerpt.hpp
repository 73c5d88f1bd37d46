// A recording that holds just enough to show one fault.
#pragma once

#include "explain/investigation.hpp"

namespace unwindcheck {

// Writes the subject, after its priming if it has one, with only the images that their chains pass through.
// Returns the name of its case, which is a new one: a baseline's sample numbers do not apply to it.
std::string writeExcerpt(const Subject& subject, const Investigation& investigation, const Path& path);

}  // namespace unwindcheck
