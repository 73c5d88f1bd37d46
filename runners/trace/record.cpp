#include "trace/record.hpp"

#include <algorithm>
#include <cmath>

#include "support/text.hpp"
#include "trace/assembler.hpp"
#include "trace/tracers.hpp"

namespace unwindcheck {
namespace {

std::string chooseTracer(const std::string& wanted, const TraceRun& run) {
  if (wanted == "gdb") return wanted;
  const std::string obstacle = whyNoPlugin(run);
  if (obstacle.empty()) return "plugin";
  if (wanted.empty()) return "gdb";
  throw Error("{} cannot run the plugin ({}); use --tracer gdb", run.emulator.version(), obstacle);
}

bool ranCodeOf(const ElfImage& program, Spool& spool) {
  bool ran = false;
  spool.forEach([&](SpoolRecord kind, WireReader& content) {
    if (kind != SpoolRecord::image) return;
    content.text();
    ran = ran || std::ranges::equal(content.rest(), program.bytes());
  });
  return ran;
}

void requireStarted(const Emulator& emulator, Spool& spool, const ExitStatus& status) {
  const TraceCounts& counts = spool.job().counts;
  const std::string& name = emulator.program().name();
  if (counts.instructions == 0) {
    throw Error("{} could not start {} ({}); see its message above", emulator.version(), name,
                status.describe());
  }
  const bool isComplete = !counts.stoppedEarly && counts.overSampleLimit == 0;
  if (isComplete && !status.succeeded() && !ranCodeOf(emulator.program(), spool)) {
    throw Error(
        "{} ended in the dynamic linker ({}), most likely for lack of a library; install that, or give "
        "--sysroot",
        name, status.describe());
  }
}

}  // namespace

RecordingInfo record(const RecordRequest& request) {
  if (std::isnan(request.timeoutSeconds)) throw Error("--timeout takes a number of seconds");
  const Emulator emulator(request.launch);
  const Arch& arch = emulator.program().arch();
  requireWritable(request.output);
  if (std::error_code absent; equivalent(request.output, request.launch.command[0], absent)) {
    throw Error("{} is the program itself; give -o another name", request.output.string());
  }

  const ScratchDirectory scratch;
  const auto archNumber = static_cast<std::size_t>(std::ranges::find(allArchs(), &arch) - allArchs().begin());
  Spool::create(scratch / "spool", {archNumber, emulator.guestBase(), request.limits});
  Spool spool(scratch / "spool");
  const auto timeout =
      std::chrono::ceil<std::chrono::milliseconds>(std::chrono::duration<double>(request.timeoutSeconds));
  const TraceRun run{emulator, scratch, spool, std::chrono::steady_clock::now() + timeout};

  RecordingInfo info{
      .name = request.name.empty() ? Path(request.launch.command[0]).filename().string() : request.name,
      .arch = &arch,
      .tracer = chooseTracer(request.tracer, run),
      .emulator = emulator.version(),
      .cpu = emulator.cpu(),
      .signatureMask = arch.signatureMask,
  };
  const std::optional<ExitStatus> status = info.tracer == "plugin" ? traceWithPlugin(run) : traceWithGdb(run);
  const TraceCounts& counts = spool.job().counts;
  if (!status) {
    throw Error(
        "{} did not end within {} s ({} instructions); raise --timeout, or keep only its start with "
        "--stop-after",
        request.launch.command[0], request.timeoutSeconds, withCommas(counts.instructions));
  }
  requireStarted(emulator, spool, *status);
  info.ending = counts.stoppedEarly ? "stopped early" : status->describe();
  assembleRecording(spool, info, request.output);
  return info;
}

}  // namespace unwindcheck
