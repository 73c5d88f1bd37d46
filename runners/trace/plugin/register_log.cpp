#include "trace/plugin/register_log.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/error.hpp"

namespace unwindcheck {
namespace {

// Above what shells use, and well below the usual limit of 1024.
constexpr int kHighDescriptor = 300;

ino_t inodeOf(int descriptor) {
  struct stat status {};
  return fstat(descriptor, &status) == 0 ? status.st_ino : 0;
}

int findDescriptorOf(const Path& file) {
  std::error_code ignored;
  for (const auto& link : std::filesystem::directory_iterator("/proc/thread-self/fd")) {
    if (std::filesystem::equivalent(link, file, ignored)) return std::stoi(link.path().filename());
  }
  throw Error("QEMU has not opened its register log; use --tracer gdb");
}

Word hexValue(std::string_view digits) {
  Word value = 0;
  for (const char digit : digits) value = value << 4 | static_cast<Word>((digit & 15) + 9 * (digit >> 6));
  return value;
}

}  // namespace

LowDescriptorsTaken::LowDescriptorsTaken()
    : placeholder_(fcntl(Pipe().readEnd.get(), F_DUPFD_CLOEXEC, kHighDescriptor)) {
  takeFree();
}

void LowDescriptorsTaken::takeFree() {
  for (int copy = 0; (copy = fcntl(placeholder_.get(), F_DUPFD_CLOEXEC, 0)) >= 0;) {
    taken_.push_back(copy);
    if (copy >= kHighDescriptor) break;
  }
}

// Other threads have run meanwhile, and may have put files of their own at these numbers.
LowDescriptorsTaken::~LowDescriptorsTaken() {
  const ino_t ours = inodeOf(placeholder_.get());
  for (const int copy : taken_) {
    if (inodeOf(copy) == ours) close(copy);
  }
}

// The file would grow by a kilobyte for each instruction, so a pipe takes its place.
RegisterLog::RegisterLog(const Execution& execution, const Path& file)
    : execution_(execution), logDescriptor_(findDescriptorOf(file)) {
  connect(asBytes(readFile(file)));
  std::filesystem::remove(file);
}

void RegisterLog::reopenIfClosed() {
  if (inodeOf(pipe_.get()) == 0) {
    pipe_.release();
  } else if (inodeOf(logDescriptor_) != 0) {
    return;
  }
  connect({});
}

void RegisterLog::connect(ByteView unread) {
  const Pipe pipe;
  writeAll(pipe.writeEnd.get(), unread);
  pipe_ = FileDescriptor(
      fcntl(pipe.readEnd.get(), F_DUPFD_CLOEXEC, std::max(kHighDescriptor, logDescriptor_ + 1)));
  if (!pipe_ || fcntl(pipe_.get(), F_SETFL, O_NONBLOCK) != 0 ||
      dup3(pipe.writeEnd.get(), logDescriptor_, O_CLOEXEC) < 0) {
    throw systemError("cannot redirect QEMU's register log");
  }
}

const Registers& RegisterLog::read() {
  const ssize_t size = ::read(pipe_.get(), text_.data(), text_.size());
  const std::string_view text(text_.data(), std::max<ssize_t>(size, 0));
  // A block that a signal keeps from starting leaves an entry too.
  std::size_t at = std::string_view::npos;
  const std::string_view start = execution_.logStart;
  for (std::size_t next = 0; (next = text.find(start, next)) != std::string_view::npos; next += start.size())
    at = next;

  const std::size_t digits = std::size_t{2} * execution_.arch.wordSize;
  for (const DwarfReg reg : execution_.logOrder) {
    at = text.find('=', at);
    if (at == std::string_view::npos || text.size() - at <= digits) {
      throw Error(
          "QEMU's register log stopped; the program must not close descriptors from {} up while it has "
          "several threads",
          kHighDescriptor);
    }
    registers_[reg] = hexValue(text.substr(at + 1, digits));
    at += digits;
  }
  return registers_;
}

void RegisterLog::discardFromNowOn() const {
  dup3(openFile("/dev/null", O_WRONLY).get(), logDescriptor_, O_CLOEXEC);
}

}  // namespace unwindcheck
