#pragma once

#include "recording/recording_info.hpp"
#include "trace/emulator.hpp"
#include "trace/job.hpp"

namespace unwindcheck {

struct RecordRequest {
  Launch launch;
  Path output;
  // The program's file name if empty.
  std::string name;
  // "plugin" or "gdb"; the faster one that works if empty.
  std::string tracer;
  SamplingLimits limits;
  double timeoutSeconds = 60;
};

// Runs a program under QEMU and writes its recording. When it throws, the output is untouched.
RecordingInfo record(const RecordRequest& request);

}  // namespace unwindcheck
