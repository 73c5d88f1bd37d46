// A kernel's unwinder answers only while its guest runs, so what it said is kept in a file beside the
// recording. The backend that replays it gets that file as its last argument, and is asked only about
// recordings that have one.
#pragma once

#include <algorithm>
#include <array>

#include "recording/recording_info.hpp"
#include "support/files.hpp"

namespace unwindcheck {

constexpr std::array<std::string_view, 2> kLiveBackends{"kernel-bpf", "kernel-perf"};

inline bool isLiveBackend(std::string_view name) { return std::ranges::count(kLiveBackends, name) > 0; }

// "getpid.ucr" has "getpid.kernel-perf".
inline Path liveAnswersOf(Path recording, std::string_view backend) {
  return recording.replace_extension(backend);
}

// RecordingInfo::tracer of a recording whose samples are of the kernel. No offline backend is asked about it.
constexpr std::string_view kKernelTracer = "gdb-kernel";

// The name of a kernel's case ends in this if each sample has the PC of one instruction and the state after
// it.
constexpr std::string_view kEventingIp = "eventing-ip";

inline bool hasEventingIps(const RecordingInfo& info) { return info.name.ends_with(kEventingIp); }

}  // namespace unwindcheck
