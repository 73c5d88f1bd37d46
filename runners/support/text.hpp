#pragma once

#include <fmt/core.h>

#include <string>
#include <string_view>

namespace unwindcheck {

// A name from a file as one harmless line for a terminal: control characters become \xNN.
inline std::string printable(std::string_view text) {
  std::string result;
  for (const char character : text) {
    const auto byte = static_cast<unsigned char>(character);
    if (byte < 0x20 || byte == 0x7f) {
      result += fmt::format("\\x{:02x}", byte);
    } else {
      result += character;
    }
  }
  return result;
}

// 1234567 as "1,234,567".
inline std::string withCommas(std::uint64_t number) {
  return number < 1000 ? std::to_string(number)
                       : fmt::format("{},{:03}", withCommas(number / 1000), number % 1000);
}

}  // namespace unwindcheck
