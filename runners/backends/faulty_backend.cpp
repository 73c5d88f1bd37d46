// A backend for tests: libdw, with one deliberate fault.
//
//   faulty-backend MODE [--pc ADDRESS | --nth N]
//
// The fault strikes every sample, or those at one PC, or the Nth (from 0) that each process is given. A
// restarted process counts anew, so --nth makes a failure that need not repeat.
#include <sys/prctl.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <map>
#include <thread>

#include "backends/libdw/adapter.hpp"

namespace unwindcheck {
namespace {

using Frames = std::vector<Frame>;

// What a fault may use and change.
struct Scene {
  Frames& frames;
  // Samples since the unwinder's caches were empty.
  std::size_t warmth;
  // The protocol's own descriptor.
  int wire;
};

using Fault = void (*)(const Scene&);

void printNoise() {
  for (int i = 0; i < 4000; ++i) std::printf("noise that is long enough to fill a pipe quickly\n");
  std::fflush(stdout);
}

const std::map<std::string_view, Fault>& faults() {
  static const std::map<std::string_view, Fault> table{
      {"none", [](const Scene&) {}},
      // These two are no faults, but what a backend may declare.
      {"only-i686", [](const Scene&) {}},
      {"wants-subset", [](const Scene&) {}},
      {"cannot-take", [](const Scene&) { throw Unsupported("no room"); }},
      {"drops-frame",
       [](const Scene& scene) {
         if (scene.frames.size() > 1) scene.frames.erase(scene.frames.begin() + 1);
       }},
      {"stops-early",
       [](const Scene& scene) {
         if (scene.frames.size() > 1) scene.frames.pop_back();
       }},
      {"off-by-one",
       [](const Scene& scene) {
         for (std::size_t i = 1; i < scene.frames.size(); ++i) --scene.frames[i].pc;
       }},
      // The last two that every architecture has, since libdw does not always know the first.
      {"swaps-registers",
       [](const Scene& scene) {
         for (std::size_t i = 1; i < scene.frames.size(); ++i)
           std::swap(scene.frames[i].saved[2], scene.frames[i].saved[3]);
       }},
      {"forgets-registers",
       [](const Scene& scene) {
         for (std::size_t i = 1; i < scene.frames.size(); ++i) scene.frames[i].known &= kSpBit;
       }},
      // FaultyAdapter repeats the last frame.
      {"loops", [](const Scene&) {}},
      {"answers-nothing", [](const Scene& scene) { scene.frames.clear(); }},
      {"stale-cache",
       [](const Scene& scene) {
         if (scene.warmth > 0) scene.frames.resize(1);
       }},
      {"crashes",
       [](const Scene&) {
         std::fputs("about to crash\n", stderr);
         prctl(PR_SET_DUMPABLE, 0);
         std::raise(SIGSEGV);
       }},
      {"exits", [](const Scene&) { _exit(0); }},
      {"hangs", [](const Scene&) { pause(); }},
      {"hangs-noisily",
       [](const Scene&) {
         for (;;) printNoise();
       }},
      {"slow", [](const Scene&) { std::this_thread::sleep_for(std::chrono::milliseconds(25)); }},
      {"noisy", [](const Scene&) { printNoise(); }},
      {"garbage", [](const Scene& scene) { writeAll(scene.wire, asBytes("this is no answer\n")); }},
  };
  return table;
}

struct Plan {
  std::string_view mode;
  std::optional<Address> pc;
  std::optional<std::size_t> nth;
  int wire = dup(STDOUT_FILENO);
};

class FaultyAdapter : public Adapter {
 public:
  FaultyAdapter(const Target& target, const Plan& plan)
      : arch_(*target.arch), plan_(plan), real_(makeLibdwAdapter(target)) {
    if (plan.mode == "only-i686" && arch_.name != "i686") throw Unsupported("it takes only i686");
  }

  BackendIdentity identity() const override {
    return {.name = "faulty",
            .version = "1",
            .reportsSp = true,
            .reportsRegisters = true,
            .pace = plan_.mode == "wants-subset" ? Pace::slow : Pace::quick};
  }

  void setLayout(const AddressSpace& space) override { real_->setLayout(space); }

  void dropCaches() override {
    real_->dropCaches();
    warmth_ = 0;
  }

  void unwind(const Sample& sample, FrameSink& sink) override {
    const Address pc = sample.registers[arch_.pc];
    const bool strikes = plan_.pc.value_or(pc) == pc && plan_.nth.value_or(count_) == count_;
    if (strikes) {
      unwindBadly(sample, sink);
    } else {
      real_->unwind(sample, sink);
    }
    ++count_;
    ++warmth_;
  }

 private:
  void unwindBadly(const Sample& sample, FrameSink& sink) {
    FrameSink right;
    right.start(kMaxDepth);
    real_->unwind(sample, right);
    Frames frames = right.result().frames;
    faults().at(plan_.mode)({frames, warmth_, plan_.wire});
    for (const Frame& frame : frames) {
      if (!sink.add(frame)) return;
    }
    while (plan_.mode == "loops" && sink.add(frames.back())) {
    }
  }

  const Arch& arch_;
  Plan plan_;
  std::unique_ptr<Adapter> real_;
  std::size_t count_ = 0;
  std::size_t warmth_ = 0;
};

std::optional<Plan> planOf(std::span<char*> arguments) {
  if (arguments.empty() || !faults().contains(arguments[0])) return std::nullopt;
  Plan plan{arguments[0]};
  if (arguments.size() == 1) return plan;
  if (arguments.size() != 3) return std::nullopt;
  const std::string_view option = arguments[1];
  const std::uint64_t value = std::strtoull(arguments[2], nullptr, 0);
  if (option == "--pc") plan.pc = value;
  if (option == "--nth") plan.nth = value;
  return plan.pc || plan.nth ? std::optional(plan) : std::nullopt;
}

}  // namespace
}  // namespace unwindcheck

int main(int argc, char** argv) {
  using namespace unwindcheck;
  const std::optional<Plan> plan = planOf(std::span(argv, argc).subspan(1));
  if (!plan) {
    std::fputs("usage: faulty-backend MODE [--pc ADDRESS | --nth N]\n", stderr);
    return 2;
  }
  return serve([&](const Target& target) { return std::make_unique<FaultyAdapter>(target, *plan); });
}
