#pragma once

#include <fmt/core.h>

#include <cerrno>
#include <stdexcept>
#include <system_error>
#include <utility>

namespace unwindcheck {

// The one way to report a failure. The text is a single line that names the cause and, where there is one,
// the cure; the tool prints it and exits with status 2.
class Error : public std::runtime_error {
 public:
  template <typename... Args>
  explicit Error(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

// An Error that ends with the meaning of errno.
template <typename... Args>
Error systemError(fmt::format_string<Args...> format, Args&&... args) {
  const std::string reason = std::generic_category().message(errno);
  return Error("{}: {}", fmt::format(format, std::forward<Args>(args)...), reason);
}

}  // namespace unwindcheck
