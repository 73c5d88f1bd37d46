#include "backends/libunwind-ptrace/tracee.hpp"

#include <elf.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <sstream>

namespace unwindcheck {
namespace {

// The system call, and behind it the path of the file to map. No loader picks such an address.
constexpr Area kOurPage{.start = 0x0753'1000, .end = 0x0753'1000 + kProcessPageSize, .executable = true};
constexpr Address kPathAddress = kOurPage.start + sizeof(Word);
constexpr Word kMaxErrno = 4095;

#ifdef SYS_mmap2
constexpr long kMmap = SYS_mmap2;
constexpr Word kMmapOffsetUnit = 4096;
#else
constexpr long kMmap = SYS_mmap;
constexpr Word kMmapOffsetUnit = 1;
#endif

void* asPointer(Address address) {
  return reinterpret_cast<void*>(static_cast<std::uintptr_t>(address));  // NOLINT(performance-no-int-to-ptr)
}

// It stops before its first instruction. Without the exec it would have an rseq area, to which the kernel
// goes on writing.
pid_t startStopped() {
  const pid_t pid = fork();
  if (pid < 0) throw systemError("cannot start a process to trace");
  if (pid > 0) return pid;
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (ptrace(PTRACE_TRACEME, 0, nullptr, nullptr) == 0) execl("/proc/self/exe", "tracee", nullptr);
  _exit(EXIT_FAILURE);
}

}  // namespace

Tracee::Tracee(const Arch& arch) : debugging_(debuggingOf(arch)), pid_(startStopped()) {
  waitForTrap();
  ptrace(PTRACE_SETOPTIONS, pid_, nullptr, PTRACE_O_EXITKILL);
  placeSyscallAt(registers()[arch.pc]);
  map(kOurPage, "");
  placeSyscallAt(kOurPage.start);
  unmapItsOwnMemory();
}

Tracee::~Tracee() {
  kill(pid_, SIGKILL);
  waitpid(pid_, nullptr, 0);
}

void Tracee::waitForTrap() const {
  int status = 0;
  if (waitpid(pid_, &status, 0) != pid_ || !WIFSTOPPED(status) || WSTOPSIG(status) != SIGTRAP)
    throw Error("cannot trace a child (wait status {:#x}); run where ptrace is allowed", status);
}

Bytes Tracee::registerSet() const {
  Bytes set(debugging_.registerSetBytes());
  iovec buffer{set.data(), set.size()};
  if (ptrace(PTRACE_GETREGSET, pid_, NT_PRSTATUS, &buffer) != 0)
    throw systemError("cannot read the tracee's registers");
  return set;
}

Registers Tracee::registers() const {
  Registers registers;
  debugging_.load(registerSet(), registers);
  return registers;
}

void Tracee::setRegisters(const Registers& registers) const {
  Bytes set = registerSet();
  debugging_.store(registers, set);
  iovec buffer{set.data(), set.size()};
  if (ptrace(PTRACE_SETREGSET, pid_, NT_PRSTATUS, &buffer) != 0)
    throw systemError("cannot set the tracee's registers");
}

void Tracee::placeSyscallAt(Address address) {
  unsigned long word = 0;
  std::memcpy(&word, debugging_.syscalls.instruction.data(), debugging_.syscalls.instruction.size());
  if (ptrace(PTRACE_POKETEXT, pid_, asPointer(address), word) != 0)
    throw systemError("cannot write to the tracee");
  syscallAddress_ = address;
}

Word Tracee::call(long number, std::initializer_list<Word> arguments, std::string_view purpose) {
  const SyscallConvention& convention = debugging_.syscalls;
  Registers before;
  before[debugging_.arch.pc] = syscallAddress_;
  before[convention.number] = number;
  for (std::size_t i = 0; const Word argument : arguments) before[convention.arguments.at(i++)] = argument;
  setRegisters(before);

  ptrace(PTRACE_SINGLESTEP, pid_, nullptr, nullptr);
  waitForTrap();
  const Registers after = registers();
  if (after[debugging_.arch.pc] != syscallAddress_ + convention.instruction.size())
    throw Error("the tracee did not step over its system call");
  const Word result = after[convention.result];
  const Word negated = (0 - result) & debugging_.arch.wordMask();
  if (negated == 0 || negated > kMaxErrno) return result;
  errno = static_cast<int>(negated);
  throw systemError("the tracee cannot {}", purpose);
}

// The vsyscall page belongs to the kernel.
void Tracee::unmapItsOwnMemory() {
  std::istringstream maps(readFile(fmt::format("/proc/{}/maps", pid_)));
  for (std::string line; std::getline(maps, line);) {
    Area area;
    char dash = 0;
    std::istringstream(line) >> std::hex >> area.start >> dash >> area.end;
    if (area.start != kOurPage.start && !line.ends_with("[vsyscall]")) unmap(area);
  }
}

void Tracee::map(const Area& area, const std::string& path) {
  const std::string purpose = fmt::format("map {:#x}-{:#x}", area.start, area.end);
  const Word access = PROT_READ | (area.executable ? PROT_EXEC : 0);
  constexpr Word kFlags = MAP_PRIVATE | MAP_FIXED_NOREPLACE;
  if (path.empty()) {
    call(kMmap, {area.start, area.size(), access | PROT_WRITE, kFlags | MAP_ANONYMOUS, ~Word{0}, 0}, purpose);
    return;
  }
  write(kPathAddress, asBytes({path.c_str(), path.size() + 1}));
  const Word file = call(SYS_openat, {static_cast<Word>(AT_FDCWD), kPathAddress, O_RDONLY}, "open " + path);
  call(kMmap, {area.start, area.size(), access, kFlags, file, area.offset / kMmapOffsetUnit},
       purpose + " of " + path);
  call(SYS_close, {file}, "close " + path);
}

void Tracee::unmap(const Area& area) {
  call(SYS_munmap, {area.start, area.size()}, fmt::format("unmap {:#x}-{:#x}", area.start, area.end));
}

void Tracee::write(Address address, ByteView bytes) const {
  const iovec local{const_cast<std::uint8_t*>(bytes.data()), bytes.size()};
  const iovec remote{asPointer(address), bytes.size()};
  if (process_vm_writev(pid_, &local, 1, &remote, 1, 0) != std::ssize(bytes))
    throw systemError("cannot write to the tracee at {:#x}", address);
}

}  // namespace unwindcheck
