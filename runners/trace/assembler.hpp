#pragma once

#include "recording/recording_info.hpp"
#include "trace/spool.hpp"

namespace unwindcheck {

// Turns a finished spool into the recording at `output`, and completes `info` with what is in it.
void assembleRecording(Spool& spool, RecordingInfo& info, const Path& output);

}  // namespace unwindcheck
