#pragma once

#include <limits>
#include <memory>

#include "recording/sample.hpp"

namespace unwindcheck {

// Counts the instructions of all threads together.
using Clock = std::uint64_t;
constexpr Clock kNever = std::numeric_limits<Clock>::max();

struct Activation;
using ActivationPtr = std::shared_ptr<Activation>;

// One run of a function, from its call to its return. The shadow stack of a thread or a coroutine is the list
// from its innermost activation to a root, which has no caller and no frame.
struct Activation {
  static ActivationPtr makeRoot(Address sp);
  // `entrySp` is SP at the callee's first instruction.
  static ActivationPtr makeCallee(ActivationPtr caller, const Frame& frame, Address entrySp);

  Activation() = default;
  Activation(const Activation&) = delete;
  Activation& operator=(const Activation&) = delete;
  ~Activation();

  bool isRoot() const { return caller == nullptr; }
  // A signal trampoline counts as called by the interrupted instruction.
  bool isTrampoline() const { return frame.kind == FrameKind::interrupted; }
  bool ownsSp(Address address) const { return stack.ownSp <= address && address <= stack.entrySp; }
  void moveSp(Address sp, bool loaded);
  void noteResumePoint(Address pc, Address sp);
  bool hasResumePoint(Address pc, Address sp) const;

  ActivationPtr caller;
  // The caller's state at the call, which is where a return must land.
  Frame frame;
  std::size_t depth = 0;
  // A hash of the PCs of all frames.
  std::uint64_t context = 0;
  // SP at the first instruction of this list.
  Address stackTop = 0;

  struct StackUse {
    Address entrySp = 0;
    Address sp = 0;
    // The latest SP at or below entrySp, on the stack that it was called on.
    Address ownSp = 0;
    bool everLoaded = false;
    // SP was loaded with a value outside its own frame and has not come back.
    bool displaced = false;
    // The highest SP while displaced.
    Address displacedTop = 0;
  } stack;

  // Where its calls have come back to, and so where a longjmp may come back to again.
  std::vector<std::pair<Address, Address>> resumePoints;
  std::uint64_t instructions = 0;
  // When it was entered, or its latest callee came back.
  Clock runningSince = 0;

  // Made by a call to the very next instruction, which is either a way to read the PC or a real call.
  bool tentative = false;
  // Doubts that only its own return dispels. From these times on, a chain may also end here...
  Clock mayEndSince = kNever;
  // ...or lack this one frame.
  Clock mayBeGoneSince = kNever;

  // For the recorder.
  struct Spooled {
    std::uint32_t id = 0;
    bool mayEnd = false;
    bool mayBeGone = false;
  } spooled;
};

constexpr Address distance(Address one, Address other) { return one > other ? one - other : other - one; }

constexpr std::uint64_t mixHash(std::uint64_t hash, std::uint64_t value) {
  hash = (hash ^ value) * 0x9e3779b97f4a7c15;
  hash = (hash ^ (hash >> 32)) * 0xd6e8feb86659fd93;
  return hash ^ (hash >> 32);
}

}  // namespace unwindcheck
