#include "backends/perf/janitor.hpp"

#include <unistd.h>

#include "support/error.hpp"

namespace unwindcheck {

void removeAfterExit(const Path& folder) {
  Pipe lifeline;
  const pid_t child = fork();
  if (child < 0) throw systemError("cannot start a process");
  if (child > 0) {
    lifeline.writeEnd.release();
    return;
  }
  // Out of reach of the signal, and holding none of the tool's pipes open.
  setsid();
  dup2(lifeline.readEnd.get(), STDIN_FILENO);
  closefrom(STDOUT_FILENO);
  char nothing = 0;
  if (TEMP_FAILURE_RETRY(read(STDIN_FILENO, &nothing, 1)) == 0) {
    std::error_code ignored;
    std::filesystem::remove_all(folder, ignored);
  }
  _exit(0);
}

}  // namespace unwindcheck
