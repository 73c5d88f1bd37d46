// The program of kernel-bpf and kernel-perf: hands the judge what the live kernel answered.
#include <unordered_map>

#include "backends/kernel-replay/answers.hpp"
#include "backends/sdk/adapter.hpp"

namespace unwindcheck::kernel {
namespace {

AnswerFile readAnswers(const Path& path) {
  const std::string content = readFile(path);
  try {
    return decode<AnswerFile>(asBytes(content));
  } catch (const Error& error) {
    throw Error("{} is damaged ({}); remove its folder and check again", path.string(), error.what());
  }
}

class Replay : public Adapter {
 public:
  Replay(const Arch& arch, AnswerFile file) : arch_(arch), file_(std::move(file)) {
    for (const Answer& answer : file_.answers) byKey_.emplace(answer.sampleKey, &answer);
  }

  BackendIdentity identity() const override { return {.name = file_.backend, .version = file_.version}; }
  void setLayout(const AddressSpace& /*space*/) override {}

  void unwind(const Sample& sample, FrameSink& frames) override {
    const auto found = byKey_.find(keyOf(arch_, sample));
    if (found == byKey_.end()) throw Error("the kernel was never asked about this sample");
    const Answer& answer = *found->second;
    if (!answer.warning.empty()) return frames.crashed("the kernel logged: " + answer.warning);
    frames.explain(answer.detail);
    for (const Address pc : answer.pcs) {
      if (!frames.add({.pc = pc})) return;
    }
  }

 private:
  const Arch& arch_;
  AnswerFile file_;
  std::unordered_map<std::uint64_t, const Answer*> byKey_;
};

}  // namespace
}  // namespace unwindcheck::kernel

int main(int argc, char** argv) {
  using namespace unwindcheck;
  return serve([&](const Target& target) {
    if (argc != 2) throw Error("a kernel answers only in a guest; use --tier system");
    return std::make_unique<kernel::Replay>(*target.arch, kernel::readAnswers(argv[1]));
  });
}
