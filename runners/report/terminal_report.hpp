#pragma once

#include "report/summary.hpp"

namespace unwindcheck {

struct TerminalOptions {
  bool colour = false;
  bool strict = false;
  // Shown above the closing line.
  std::vector<std::string> notes;
};

// The table, where each backend goes wrong most, what is new and what is fixed, and a closing line.
std::string terminalReport(const Results& results, const Summary& summary, const TerminalOptions& options);

// On a terminal, unless NO_COLOR forbids it.
bool wantsColour(int descriptor);

}  // namespace unwindcheck
