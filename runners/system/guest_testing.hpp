// What the tests of guests share.
#pragma once

#include <functional>

#include "support/testing.hpp"
#include "system/guest.hpp"

namespace unwindcheck {

inline GuestOptions optionsFor(std::string_view archName) {
  const Arch& arch = archNamed(archName);
  return {.kernel = distributionKernel(arch), .program = guestProgram(arch, "guest-test-program")};
}

inline std::string ask(GuestMachine& guest, std::string_view question) {
  guest.sendMessage(asBytes(question));
  return std::string(asText(guest.receiveMessage()));
}

// Runs `use` on a guest, and returns the text of the failure that must follow.
inline std::string failureOf(const GuestOptions& options,
                             const std::function<void(GuestMachine&)>& use = {}) {
  std::string text = "no failure";
  try {
    GuestMachine guest(options);
    if (use) use(guest);
  } catch (const GuestFailure& failure) {
    text = failure.what();
  }
  EXPECT_EQ(readFile("/proc/thread-self/children"), "") << "QEMU is left";
  return text;
}

}  // namespace unwindcheck
