// A listing is this JSON, packed. page/page.js reads it.
//
//   {"backends": [NAME...], "blocks": [[FUNCTION, "HEX START", [[OFFSET, SIZE, TEXT]...],
//   [[MARK...]...]]...]}
//
// There is a list of marks for each backend, and in it one for each instruction:
//
//   [SAMPLES, FAILING SAMPLES, WORST VERDICT, [VERDICT, CAUSE] of each bad step that leaves from here...]
#include "report/listings.hpp"

#include <fmt/format.h>

#include <unordered_map>

#include "explain/disassembly.hpp"
#include "report/json_report.hpp"
#include "report/packing.hpp"

namespace unwindcheck {
namespace {

struct Mark {
  std::uint64_t samples = 0;
  std::uint64_t failing = 0;
  Verdict worst = Verdict::exact;
  std::set<std::pair<Verdict, Cause>> badSteps;
};

struct Instruction {
  std::size_t size = 0;
  // By contestant.
  std::vector<Mark> marks;

  Mark& markOf(std::size_t contestant) {
    if (marks.size() <= contestant) marks.resize(contestant + 1);
    return marks[contestant];
  }
};

// By offset and text: a JIT may put another instruction at the same address.
using Block = std::map<std::pair<std::uint64_t, std::string>, Instruction>;

std::string jsonOf(const Mark& mark) {
  std::string text = fmt::format("[{},{},{}", mark.samples, mark.failing, static_cast<int>(mark.worst));
  for (const auto& [verdict, cause] : mark.badSteps)
    text += fmt::format(",[{},\"{}\"]", static_cast<int>(verdict), nameOf(cause));
  return text + ']';
}

std::string jsonOf(Block& block, std::size_t contestants) {
  std::vector<std::string> code;
  for (const auto& [key, instruction] : block)
    code.push_back(fmt::format("[{},{},{}]", key.first, instruction.size, jsonString(key.second)));
  std::vector<std::string> columns;
  for (std::size_t contestant = 0; contestant < contestants; ++contestant) {
    std::vector<std::string> marks;
    for (auto& [key, instruction] : block) marks.push_back(jsonOf(instruction.markOf(contestant)));
    columns.push_back(fmt::format("[{}]", fmt::join(marks, ",")));
  }
  return fmt::format("[{}],[{}]", fmt::join(code, ","), fmt::join(columns, ","));
}

}  // namespace

class Listings::Collector final : public ReplayObserver {
 public:
  Collector(Listings& listings, const Arch& arch, std::span<const Layout> layouts)
      : listings_(listings),
        arch_(arch),
        layouts_(layouts),
        instructions_(layouts.size()),
        calls_(layouts.size()) {}

  void hear(std::size_t contestant, const Entry& entry, const Judgement& judgement) override {
    Instruction& sampled = instructionAt(entry, entry.sample.registers[arch_.pc]);
    Mark& mark = sampled.markOf(contestant);
    ++mark.samples;
    if (judgement.verdict != Verdict::exact) ++mark.failing;
    mark.worst = std::max(mark.worst, judgement.verdict);
    for (const Fault& fault : judgement.faults) {
      Instruction& left =
          fault.frame <= 1 ? sampled
                           : instructionOf(entry, entry.truth.chains[judgement.chain].frame(fault.frame - 1));
      left.markOf(contestant).badSteps.emplace(fault.verdict, fault.cause);
    }
  }

  void finish(std::span<const Run> runs) override {
    std::vector<std::string> backends;
    for (const Run& run : runs) backends.push_back(jsonString(run.label()));
    std::vector<std::string> blocks;
    blocks.reserve(blocks_.size());
    for (auto& [key, block] : blocks_)
      blocks.push_back(
          fmt::format("[{},\"{:x}\",{}]", jsonString(key.second), key.first, jsonOf(block, runs.size())));
    std::string packed = packForPage(fmt::format(R"({{"backends":[{}],"blocks":[{}]}})",
                                                 fmt::join(backends, ","), fmt::join(blocks, ",")));
    const std::scoped_lock lock(listings_.mutex_);
    listings_.packed_[fmt::format("{}:{}", arch_.name, runs.front().caseName)] = std::move(packed);
  }

 private:
  using Cache = std::unordered_map<Address, Instruction*>;

  Block& blockOf(const Place& place, Address address) {
    return blocks_[{address - place.offset, place.function}];
  }

  ByteView codeAt(const Entry& entry, Address address) const {
    if (const Module* module = layouts_[entry.layout].findModule(address))
      return module->image->bytesFrom(address - module->bias);
    for (const Region& region : entry.sample.regions) {
      if (address - region.start < region.bytes.size())
        return ByteView(region.bytes).subspan(address - region.start);
    }
    return {};
  }

  Instruction& instructionAt(const Entry& entry, Address address) {
    Cache& cache = instructions_[entry.layout];
    if (const auto known = cache.find(address); known != cache.end()) return *known->second;
    const Layout& layout = layouts_[entry.layout];
    const Place place = layout.placeOf(address);
    std::vector<DisassembledInstruction> code = disassemble(arch_, codeAt(entry, address), address, 1);
    if (code.empty()) code.push_back({address, 0, "(not recorded)"});
    Instruction& instruction = blockOf(place, address)[{place.offset, code[0].text}];
    instruction.size = code[0].size;
    if (layout.findModule(address) != nullptr) cache[address] = &instruction;
    return instruction;
  }

  // The call that made the frame; or, if no sample was taken there, the place that it returns to.
  Instruction& instructionOf(const Entry& entry, const Frame& caller) {
    if (caller.kind != FrameKind::call) return instructionAt(entry, caller.pc);
    Instruction*& call = calls_[entry.layout][caller.pc];
    if (call != nullptr) return *call;
    const Place place = layouts_[entry.layout].placeOf(caller);
    Block& block = blockOf(place, caller.pc);
    if (auto before = block.lower_bound({place.offset, ""}); before != block.begin()) {
      --before;
      if (before->first.first + before->second.size == place.offset) return *(call = &before->second);
    }
    return instructionAt(entry, caller.pc);
  }

  Listings& listings_;
  const Arch& arch_;
  std::span<const Layout> layouts_;
  // By start and name.
  std::map<std::pair<Address, std::string>, Block> blocks_;
  // Both by layout; the second by return address.
  std::vector<Cache> instructions_;
  std::vector<Cache> calls_;
};

ObserverSource Listings::collector() {
  return [this](const RecordingInfo& info, std::span<const Layout> layouts) {
    return std::make_unique<Collector>(*this, *info.arch, layouts);
  };
}

}  // namespace unwindcheck
