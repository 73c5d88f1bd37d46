#include "trace/record.hpp"

#include "cli/subcommands.hpp"
#include "cli/verbatim.hpp"
#include "support/error.hpp"

namespace unwindcheck {

void addRecord(CLI::App& app) {
  const auto request = std::make_shared<RecordRequest>();
  const auto quiet = std::make_shared<bool>();
  Launch& launch = request->launch;
  SamplingLimits& limits = request->limits;
  const CLI::Range count(std::int64_t{1}, std::int64_t{1} << 50, "N");

  CLI::App* command = app.add_subcommand("record", "Run a program under QEMU and keep its true callchains");
  command->footer("Example:\n  unwindcheck record -o ls.ucr -- /bin/ls -l");
  command->positionals_at_end();
  command->add_option("PROGRAM", launch.command, "The program and its arguments, after --")->required();
  command->add_option("-o,--output", request->output, "The recording to write")->required();
  command->add_option("--tracer", request->tracer, "By default the faster one that works")
      ->check(CLI::IsMember({"plugin", "gdb"}));
  command->add_option("--qemu", launch.qemu, "The qemu-user binary, if not the one in PATH");
  command->add_option("--cpu", launch.cpu, "QEMU's CPU model");
  command->add_option("--sysroot", launch.sysroot, "Where the program's dynamic linker and libraries are");
  command->add_option("--name", request->name, "The case name in reports; by default the program's");
  command->add_option("--timeout", request->timeoutSeconds, "Give up after this many seconds")
      ->check(CLI::Range(0.001, 1e9, "SECONDS"))
      ->capture_default_str();
  command->add_option("--stop-after", limits.stopAfter, "Keep the first N instructions and end the program")
      ->transform(decimal())
      ->check(count);
  command
      ->add_option("--max-contexts", limits.contextsPerInstruction,
                   "Calling contexts kept for one instruction")
      ->transform(decimal())
      ->check(count)
      ->capture_default_str();
  command->add_option("--max-samples", limits.samples, "Samples kept in all")
      ->transform(decimal())
      ->check(count)
      ->capture_default_str();
  command->add_flag("--every-instruction", limits.everyInstruction,
                    "Keep repeats too, to weigh by execution");
  command->add_flag("--reproducible", launch.reproducible,
                    "Run in the program's directory, with no environment and a fixed random seed");
  command->add_flag("-q,--quiet", *quiet, "Print no summary");
  command->callback([request, quiet] {
    const RecordingInfo info = record(*request);
    // Standard output is the program's.
    if (!*quiet) fmt::print(stderr, "{}", describe(info));
  });
}

}  // namespace unwindcheck
