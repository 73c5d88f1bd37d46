// Runs in the guests of guest_test.cpp, and does what each message says.
#include <fcntl.h>

#include "system/channel.hpp"

int main(int count, char** arguments) try {
  using namespace unwindcheck;
  while (true) {
    const Bytes message = receiveFromHost();
    const std::string_view text = asText(message);
    if (text == "arguments") {
      for (int i = 1; i < count; ++i) sendToHost(asBytes(arguments[i]));
    } else if (text.starts_with('/')) {
      sendToHost(asBytes(readFile(text)));
    } else if (text == "panic") {
      writeAll(openFile("/proc/sysrq-trigger", O_WRONLY).get(), asBytes("c"));
    } else if (text.starts_with("exit ")) {
      std::fputs("last \x1b[2J words\n", stderr);
      return text.back() - '0';
    } else {
      sendToHost(message);
    }
  }
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return EXIT_FAILURE;
}
