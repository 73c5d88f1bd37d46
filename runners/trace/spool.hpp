// The recorder's raw output: a Job, then records in the order of execution. It lives only as long as one
// `record`, so it has no version. assembler.cpp turns it into a recording.
#pragma once

#include "recording/sample.hpp"
#include "support/files.hpp"
#include "support/wire.hpp"
#include "trace/activation.hpp"
#include "trace/job.hpp"

namespace unwindcheck {

enum class SpoolRecord : std::uint8_t {
  image,      // name, bytes
  layout,     // image and bias of each module
  frame,      // the caller's id or 0 for a root, Frame; ids count from 1
  sample,     // SpooledSample, the coded sample
  clobbered,  // id, RegisterSet
  confirmed,  // id
  noCall,     // id
  other,      // id, OtherChain
};

struct SpooledSample {
  Clock clock;
  std::uint64_t thread;
  std::uint64_t step;
  std::uint32_t layout;
  std::uint32_t frame;
};

// For a time, a frame and those outside it may be replaced by another frame and those outside that.
struct OtherChain {
  Clock since;
  // kNever for a doubt, which holds unless the frame is confirmed.
  Clock until;
  // 0 for no frames.
  std::uint64_t frame;
};

// A shared mapping, which needs no descriptor that the guest could close and no flush that a crash could
// skip.
class Spool {
 public:
  static void create(const Path& path, const Job& job);

  explicit Spool(Path path);
  Spool(const Spool&) = delete;
  Spool& operator=(const Spool&) = delete;
  ~Spool();

  // Stays in place while the spool grows.
  Job& job() { return *job_; }
  void append(SpoolRecord kind, ByteView content);

  // Calls `visit(kind, WireReader&)` for each record.
  template <typename Visit>
  void forEach(Visit visit) {
    mapAtLeast(sizeof(Job) + job_->spoolBytes);
    for (WireReader in(mapping_.subspan(sizeof(Job), job_->spoolBytes)); !in.atEnd();) {
      const auto kind = in.fixed<SpoolRecord>();
      WireReader content(in.blob());
      visit(kind, content);
      releaseBefore(in.rest().data() - mapping_.data());
    }
    released_ = 0;
  }

 private:
  void mapAtLeast(std::size_t size);
  void releaseBefore(std::size_t offset);

  Path path_;
  Job* job_ = nullptr;
  std::span<std::uint8_t> mapping_;
  std::size_t released_ = 0;
  WireWriter header_;
};

}  // namespace unwindcheck
