// Tries each part that the tool needs, in the way that the tool uses it.
#include <CLI/CLI.hpp>

#include "cli/subcommands.hpp"
#include "judge/baseline_store.hpp"
#include "judge/selection.hpp"
#include "judge/shell_words.hpp"
#include "manners/manners.hpp"
#include "recording/live_answers.hpp"
#include "recording/reader.hpp"
#include "support/scratch_directory.hpp"
#include "support/wording.hpp"
#include "system/qemu_launch.hpp"
#include "trace/record.hpp"

namespace unwindcheck {
namespace {

constexpr std::string_view kSetUp = "run ci/setup";
constexpr std::string_view kBuild = "run ci/build";

class Doctor {
 public:
  ExitCode examine() {
    fmt::print("To check:\n");
    examineCorpus();
    examineBackends();
    fmt::print("\nTo record, and to build the cases:\n");
    for (const Arch* arch : allArchs()) {
      examineEmulator(*arch);
      examineToolchain(executionOf(*arch));
    }
    fmt::print("\nFor `check --tier system`:\n");
    for (const Arch* arch : allArchs()) examineGuest(*arch);
    if (broken_ > 0) {
      fmt::print("\n`unwindcheck check` cannot run: {} to mend.\n", counted(broken_, "thing"));
      return ExitCode::couldNotCheck;
    }
    fmt::print("\n`unwindcheck check` can run{}.\n",
               missing_ > 0 ? fmt::format("; {} missing", counted(missing_, "thing")) : "");
    return ExitCode::nothingNew;
  }

  ExitCode examineAdapter(const std::string& command, const BackendOptions& options) {
    const BackendSource backend = selectBackends({}, command).front();
    bool takesAnyArch = false;
    for (const Arch* arch : allArchs()) {
      try {
        // Two programs at different addresses, whose tables are plain.
        const BackendIdentity identity =
            examineManners(backend(*arch).command, shipped("regmap/every_register", *arch),
                           shipped("signal/plain", *arch), options);
        ok(fmt::format("{}: {} {} keeps to the protocol", arch->name, identity.name, identity.version));
        takesAnyArch = true;
      } catch (const Unsupported& reason) {
        ok(fmt::format("{} is unsupported: {}", arch->name, reason.what()));
      } catch (const ProtocolMistake& mistake) {
        broken(fmt::format("{}: {}", arch->name, mistake.what()));
        fmt::print("\nThat is the first mistake; docs/backend-protocol.md has the rules.\n");
        return ExitCode::couldNotCheck;
      }
    }
    if (!takesAnyArch)
      throw Error("the backend supports no architecture; make it take one of {}", knownArchNames());
    fmt::print("\nNext: {}\n",
               printable(joinShellWords({"unwindcheck", "check", "--backend-command", command})));
    return ExitCode::nothingNew;
  }

 private:
  static Recording shipped(const std::string& caseName, const Arch& arch) {
    return Recording(
        selectRecordings({.archs = {std::string(arch.name)}, .caseGlobs = {caseName}}).front().path);
  }

  static void say(std::string_view state, std::string_view text) {
    fmt::print("  {:8} {}\n", state, printable(text));
  }
  static void ok(std::string_view text) { say("ok", text); }
  void missing(std::string_view text, std::string_view cure) {
    ++missing_;
    say("missing", text);
    say("", fmt::format("-> {}", cure));
  }
  // An Error's text names its own cure.
  void broken(std::string_view text) {
    ++broken_;
    say("BROKEN", text);
  }

  void examineCorpus() try {
    recordings_ = selectRecordings({});
    const auto built = std::ranges::count(recordings_, Origin::built, &SelectedRecording::origin);
    ok(counted(recordings_.size() - built, "committed recording"));
    if (built == 0) return missing("the recordings that hold this machine's libc", kBuild);
    ok(counted(built, "recording") + " with this machine's libc");
  } catch (const std::exception& error) {
    broken(error.what());
  }

  void examineBackends() try {
    selectBackends({}, std::nullopt);
    for (const std::string& name : builtInBackends()) {
      if (!isLiveBackend(name)) examineBackend(name);
    }
  } catch (const std::exception& error) {
    broken(error.what());
  }

  void examineBackend(const std::string& name) {
    std::vector<Run> runs;
    std::string archs;
    for (const Arch* arch : allArchs()) {
      try {
        const BackendSession session(builtInBackend(name, *arch), *arch, arch->signatureMask, {});
        runs.push_back({.backend = session.identity(), .arch = arch, .origin = Origin::committed});
        archs += fmt::format(" {}", arch->name);
      } catch (const Unsupported&) {  // NOLINT(bugprone-empty-catch): the list of architectures says so
      } catch (const Error& error) {
        // The default check does without those of other tiers.
        if (std::ranges::count(builtInBackends(Tier::quick), name) == 0)
          return missing("the backend " + name, error.what());
        broken(fmt::format("{} for {}: {}", name, arch->name, error.what()));
      }
    }
    if (runs.empty()) return;
    const std::string label = name + ' ' + runs.front().backend.version;
    ok(label + " answers for" + archs);
    try {
      if (BaselineStore(std::nullopt, shippedBaselineFolder(), false).gate(runs, {}).withoutBaseline.empty())
        return ok("a baseline for " + label);
      missing(fmt::format("a baseline for {}, so each of its faults counts as new", label),
              fmt::format("unwindcheck check --backend {} --update-baseline", name));
    } catch (const Error& error) {
      broken(error.what());
    }
  }

  // The program of a committed recording, which needs no sysroot.
  std::optional<Path> unpackProgram(const Arch& arch) const {
    for (auto selected = recordings_.rbegin(); selected != recordings_.rend(); ++selected) {
      if (selected->arch != &arch || selected->origin != Origin::committed) continue;
      const Layout layout = Recording(selected->path).loadLayouts().at(0);
      if (layout.modules.size() != 1) continue;
      Path path = scratch_ / "program";
      writeFileAtomically(path, layout.modules[0].image->bytes());
      permissions(path, std::filesystem::perms::owner_all);
      return path;
    }
    return std::nullopt;
  }

  void examineEmulator(const Arch& arch) try {
    const std::string qemu = fmt::format("qemu-{}", executionOf(arch).qemuName);
    if (!findProgram(qemu)) return missing(qemu, kSetUp);
    const std::optional<Path> program = unpackProgram(arch);
    if (!program) return missing(fmt::format("a recording to try {} with", qemu), "mend the corpus first");
    RecordRequest request;
    request.launch.command = {*program};
    request.output = scratch_ / "trial.ucr";
    request.limits.stopAfter = 2;
    request.tracer = "plugin";
    try {
      ok(record(request).emulator + " records with the plugin");
    } catch (const Error& withPlugin) {
      request.tracer = "gdb";
      ok(record(request).emulator + " records through its GDB stub");
      missing(fmt::format("the faster tracer: {}", withPlugin.what()),
              "run ci/build, or give `record --qemu` a QEMU that was configured with --enable-plugins");
    }
  } catch (const Error& error) {
    missing(fmt::format("a QEMU that records {}: {}", arch.name, error.what()), "reinstall qemu-user");
  }

  void examineToolchain(const Execution& execution) {
    const std::string compiler = fmt::format("{}-g++", execution.triplet);
    if (findProgram(compiler)) {
      ok(compiler);
    } else {
      missing(compiler, kSetUp);
    }
    // Debian's cross libraries, or else the machine's own.
    for (const Path& folder :
         {Path("/usr") / execution.triplet / "lib", Path("/usr/lib") / execution.triplet}) {
      if (exists(folder / "libc.so.6"))
        return ok(fmt::format("a C library for {} in {}", execution.arch.name, folder.string()));
    }
    missing(fmt::format("a C library for {}, to record dynamically linked programs", execution.arch.name),
            fmt::format("{}, or give `record --sysroot`", kSetUp));
  }

  void examineGuest(const Arch& arch) try {
    const std::string qemu = qemuVersion(arch);
    distributionKernel(arch);
    guestProgram(arch, "init");
    ok(fmt::format("{} and a kernel for {}", qemu, arch.name));
  } catch (const Error& error) {
    missing(fmt::format("a guest for {}", arch.name), error.what());
  }

  ScratchDirectory scratch_;
  // Largest first.
  std::vector<SelectedRecording> recordings_;
  std::uint64_t missing_ = 0;
  std::uint64_t broken_ = 0;
};

}  // namespace

void addDoctor(CLI::App& app, ExitCode& exitCode) {
  struct Options {
    std::optional<std::string> command;
    std::chrono::seconds::rep timeout =
        std::chrono::ceil<std::chrono::seconds>(BackendOptions().timeout).count();
  };
  const auto options = std::make_shared<Options>();
  CLI::App* command = app.add_subcommand("doctor", "Tell what is here, what is missing, and how to mend it");
  CLI::Option* adapter = command
                             ->add_option("--backend-command", options->command,
                                          "Instead, hold a backend of your own to the protocol")
                             ->type_name("CMD");
  command->add_option("--timeout", options->timeout, "How long it may take over one sample")
      ->type_name("SECONDS")
      ->check(CLI::Range(1, 86400).description(""))
      ->capture_default_str()
      ->needs(adapter);
  command->footer("Examples:\n  unwindcheck doctor\n  unwindcheck doctor --backend-command ./my-adapter");
  command->callback([options, &exitCode] {
    exitCode = options->command
                   ? Doctor().examineAdapter(*options->command, {std::chrono::seconds(options->timeout)})
                   : Doctor().examine();
  });
}

}  // namespace unwindcheck
