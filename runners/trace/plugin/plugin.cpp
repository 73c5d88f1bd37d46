// The QEMU plugin: feeds the recorder from inside QEMU, which runs one instruction to a block.
#include <pthread.h>
#include <unistd.h>

#include <csignal>
#include <map>
#include <mutex>

#include "trace/plugin/qemu_api.hpp"
#include "trace/plugin/register_log.hpp"
#include "trace/recorder.hpp"

namespace unwindcheck {
namespace {

struct Translated {
  Address pc;
  Instruction instruction;
};

struct Tracing {
  explicit Tracing(const Path& scratch)
      : directory(scratch), spool(scratch / "spool"), recorder(spool, kThisProcess) {}

  Path directory;
  Spool spool;
  Recorder recorder;
  std::map<std::pair<Address, Bytes>, Translated> translated;
  // From the making of a thread until its log is open, for all such threads together.
  unsigned startingThreads = 0;
  std::optional<LowDescriptorsTaken> lowDescriptors;
  std::mutex mutex;
};

struct TracedThread {
  explicit TracedThread(const Tracing& tracing)
      : log(tracing.recorder.execution(), tracing.directory / fmt::format("log.{}", gettid())) {}

  RegisterLog log;
  Recorder::Thread state;
};

// Never destroyed, because other threads may still run while QEMU exits. Null in a forked child.
Tracing* tracing = nullptr;
thread_local std::unique_ptr<TracedThread> thisThread;

[[noreturn]] void endRun() {
  kill(getpid(), SIGKILL);
  _exit(EXIT_FAILURE);
}

// No exception may pass into QEMU.
template <typename Work>
void whileTracing(Work work) {
  if (tracing == nullptr) return;
  const std::scoped_lock lock(tracing->mutex);
  try {
    work();
  } catch (const std::exception& error) {
    auto& message = tracing->spool.job().error;
    std::string_view(error.what()).copy(message.data(), message.size() - 1);
    endRun();
  }
}

void beforeInstruction(unsigned /*vcpu*/, void* data) {
  whileTracing([translated = static_cast<const Translated*>(data)] {
    if (thisThread == nullptr) {
      thisThread = std::make_unique<TracedThread>(*tracing);
      if (--tracing->startingThreads == 0) tracing->lowDescriptors.reset();
    }
    const Registers& registers = thisThread->log.read();
    if (registers[tracing->recorder.execution().arch.pc] != translated->pc) {
      throw Error("QEMU's register log is out of step at {:#x}; use --tracer gdb", translated->pc);
    }
    if (!tracing->recorder.step(thisThread->state, registers, translated->instruction)) endRun();
  });
}

void onTranslation(qemu_plugin_id_t /*id*/, qemu_plugin_tb* block) {
  whileTracing([block] {
    if (qemu_plugin_tb_n_insns(block) != 1)
      throw Error("QEMU does not run single instructions; use --tracer gdb");
    // QEMU has closed the program's file since it made the first thread.
    if (tracing->lowDescriptors) tracing->lowDescriptors->takeFree();
    const Address pc = qemu_plugin_insn_vaddr(qemu_plugin_tb_get_insn(block, 0));
    // From memory, as the other tracer does: QEMU's copy ends where its decoder gave up on an invalid
    // instruction.
    Bytes code(kMaxInstructionBytes);
    code.resize(tracing->recorder.memory().read(pc, code));
    const Translated translated{pc, tracing->recorder.execution().decode(code)};
    Translated& kept = tracing->translated.try_emplace({pc, code}, translated).first->second;
    qemu_plugin_register_vcpu_tb_exec_cb(block, beforeInstruction, QEMU_PLUGIN_CB_NO_REGS, &kept);
  });
}

void onNewThread(qemu_plugin_id_t /*id*/, unsigned /*vcpu*/) {
  whileTracing([] {
    if (tracing->startingThreads++ == 0) tracing->lowDescriptors.emplace();
  });
}

void afterSyscall(qemu_plugin_id_t /*id*/, unsigned /*vcpu*/, std::int64_t /*number*/,
                  std::int64_t /*result*/) {
  whileTracing([] { thisThread->log.reopenIfClosed(); });
}

void leaveChildAlone() {
  if (std::exchange(tracing, nullptr) != nullptr && thisThread != nullptr) thisThread->log.discardFromNowOn();
}

}  // namespace
}  // namespace unwindcheck

const int qemu_plugin_version = 1;

// The one argument is directory=PATH.
int qemu_plugin_install(qemu_plugin_id_t id, const qemu_info_t* /*info*/, int argc, char** argv) try {
  using namespace unwindcheck;
  constexpr std::string_view kKey = "directory=";
  if (argc != 1 || !std::string_view(argv[0]).starts_with(kKey))
    throw Error("run it through `unwindcheck record`");
  tracing = new Tracing(argv[0] + kKey.size());
  tracing->spool.job().pluginLoaded = true;
  pthread_atfork(nullptr, nullptr, leaveChildAlone);
  qemu_plugin_register_vcpu_tb_trans_cb(id, onTranslation);
  qemu_plugin_register_vcpu_init_cb(id, onNewThread);
  qemu_plugin_register_vcpu_syscall_ret_cb(id, afterSyscall);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "unwindcheck plugin: %s\n", error.what());
  return 1;
}
