#include "trace/test_program.hpp"

#include "arch/execution.hpp"

namespace unwindcheck {

TestProgram::TestProgram(const Arch& arch, const std::string& source, const std::vector<std::string>& flags) {
  std::string text = "#define _GNU_SOURCE\n#define KEEP __attribute__((noipa))\n";
  for (const char* header : {"case", "dlfcn", "pthread", "setjmp", "signal", "stdlib", "sys/time", "sys/wait",
                             "ucontext", "unistd"}) {
    text += fmt::format("#include <{}.h>\n", header);
  }
  writeFileAtomically(scratch / "program.c", asBytes(text + source));
  Command compile{{fmt::format("{}-gcc", executionOf(arch).triplet), "-O1", "-I", UNWINDCHECK_CASE_RUNTIME,
                   "-I", Path(UNWINDCHECK_CASE_RUNTIME) / arch.name, "-o", program, scratch / "program.c"}};
  compile.arguments.insert(compile.arguments.end(), flags.begin(), flags.end());
  const CommandResult result = runCommand(compile);
  if (!result.status.succeeded()) throw Error("{}", result.errors);
}

CommandResult TestProgram::record(const std::vector<std::string>& options) const {
  std::vector<std::string> arguments{"record", "-o", output};
  arguments.insert(arguments.end(), options.begin(), options.end());
  arguments.insert(arguments.end(), {"--", program});
  return runTool(arguments);
}

Recording TestProgram::recordWell(const std::vector<std::string>& options) const {
  const CommandResult result = record(options);
  if (!result.status.succeeded()) throw Error("{}", result.errors);
  Recording recording(output);
  EXPECT_EQ(recording.info().ending, "exit status 0");
  return recording;
}

std::set<std::string> chainsIn(const Recording& recording) {
  const std::vector<Layout> layouts = recording.loadLayouts();
  std::set<std::string> chains;
  EntryReader reader(recording);
  while (const Entry* entry = reader.next()) {
    const Layout& layout = layouts[entry->layout];
    const Chain& chain = entry->truth.chains[0];
    std::string names = layout.placeOf(entry->sample.registers[recording.arch().pc]).function;
    for (std::size_t n = 1; n <= chain.callers.size(); ++n)
      names += " " + layout.placeOf(chain.frame(n)).function;
    chains.insert(std::move(names));
  }
  return chains;
}

}  // namespace unwindcheck
