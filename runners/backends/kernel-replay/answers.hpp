// What a kernel's unwinder said about the samples of one recording: the file that a live backend replays.
#pragma once

#include "recording/sample.hpp"
#include "system/kernel/fields.hpp"

namespace unwindcheck::kernel {

struct Answer {
  // From frame 0, by the rules in docs/kernel.md.
  std::vector<Address> pcs;
  // For people.
  std::string detail;
  // What the kernel logged while it unwound.
  std::string warning;
  std::uint64_t sampleKey = 0;
};

struct AnswerFile {
  std::string backend;
  // Such as "6.1": a baseline outlives point releases.
  std::string version;
  std::vector<Answer> answers;
};

// The version for a release such as "6.1.0-50-686-pae".
std::string seriesOf(const std::string& release);

// A backend is shown samples, not their numbers.
std::uint64_t keyOf(const Arch& arch, const Sample& sample);

void eachField(Answer& it, auto& visit) { visit(it.pcs, it.detail, it.warning, it.sampleKey); }
void eachField(AnswerFile& it, auto& visit) { visit(it.backend, it.version, it.answers); }

}  // namespace unwindcheck::kernel
