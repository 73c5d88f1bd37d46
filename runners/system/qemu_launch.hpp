// How QEMU is started for a guest. It runs in a private folder, which has all its files and sockets.
#pragma once

#include "system/guest.hpp"

namespace unwindcheck {

constexpr std::string_view kConsoleFile = "console";
constexpr std::string_view kChannelSocket = "channel";
constexpr std::string_view kGdbSocket = "gdb";
constexpr std::string_view kMonitorSocket = "monitor";

// Writes the initramfs into `folder`, and returns the command. QEMU connects to the sockets as it starts.
std::vector<std::string> prepareLaunch(const GuestOptions& options, const Path& folder);

FileDescriptor listenIn(const Path& folder, std::string_view name);

// "qemu-system-i386 7.2.19"
std::string qemuVersion(const Arch& arch);

}  // namespace unwindcheck
