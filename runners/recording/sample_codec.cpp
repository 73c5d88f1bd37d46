#include "recording/sample_codec.hpp"

#include <algorithm>

namespace unwindcheck {
namespace {

void encodeRegisters(const Arch& arch, const Registers& registers, Registers& previous, WireWriter& out) {
  std::uint64_t changed = 0;
  for (const RegisterInfo& info : arch.registers) {
    changed |= std::uint64_t{registers[info.dwarf] != previous[info.dwarf]}
               << static_cast<unsigned>(info.dwarf);
  }
  out.number(changed);
  for (; changed != 0; changed &= changed - 1) {
    const auto reg = static_cast<DwarfReg>(std::countr_zero(changed));
    out.difference(registers[reg], previous[reg]);
    previous[reg] = registers[reg];
  }
}

constexpr std::size_t kGrain = 8;

bool sameBytes(const Bytes& one, const Bytes& other, std::size_t offset, std::size_t size) {
  return std::memcmp(&one[offset], &other[offset], std::min(size, one.size() - offset)) == 0;
}

// Most of a stack does not change, so this strides over it before it looks closely.
std::size_t nextChange(const Bytes& one, const Bytes& other, std::size_t offset) {
  if (offset >= one.size() || sameBytes(one, other, offset, one.size())) return one.size();
  for (const std::size_t stride : {std::size_t{512}, std::size_t{64}, kGrain}) {
    while (sameBytes(one, other, offset, stride)) offset += stride;
  }
  return offset;
}

void encodeRegion(const Region& region, Region& previous, WireWriter& out) {
  const std::size_t size = region.bytes.size();
  out.number(static_cast<unsigned>(region.kind));
  out.difference(region.start, previous.start);
  out.difference(region.end(), previous.end());
  previous.kind = region.kind;
  previous.reframe(region.start, size);

  std::size_t done = 0;
  for (std::size_t from = 0; (from = nextChange(region.bytes, previous.bytes, done)) < size;) {
    std::size_t to = from + kGrain;
    while (to < size && !sameBytes(region.bytes, previous.bytes, to, kGrain)) to += kGrain;
    const ByteView patch = ByteView(region.bytes).subspan(from, std::min(to, size) - from);
    out.blob(patch);
    out.number(from - done);
    std::ranges::copy(patch, &previous.bytes[from]);
    done = from + patch.size();
  }
  out.blob({});
}

void decodeRegion(WireReader& in, std::size_t room, Region& region) {
  region.kind =
      static_cast<RegionKind>(in.numberUpTo(static_cast<unsigned>(RegionKind::code), "a region's kind"));
  const Address start = in.difference(region.start);
  const Address end = in.difference(region.end());
  if (end < start || end - start > room) throw Error("a sample holds more than {} bytes", kMaxSampleBytes);
  region.reframe(start, static_cast<std::size_t>(end - start));

  std::span<std::uint8_t> rest = region.bytes;
  for (ByteView patch = in.blob(); !patch.empty(); patch = in.blob()) {
    const std::uint64_t gap = in.number();
    if (gap > rest.size() || patch.size() > rest.size() - gap) throw Error("a patch lies outside its region");
    rest = rest.subspan(static_cast<std::size_t>(gap));
    std::ranges::copy(patch, rest.begin());
    rest = rest.subspan(patch.size());
  }
}

}  // namespace

void encodeSample(const Arch& arch, const Sample& sample, Sample& previous, WireWriter& out) {
  encodeRegisters(arch, sample.registers, previous.registers, out);
  out.number(sample.regions.size());
  previous.regions.resize(sample.regions.size());
  for (std::size_t i = 0; i < sample.regions.size(); ++i)
    encodeRegion(sample.regions[i], previous.regions[i], out);
}

void decodeSample(WireReader& in, Sample& sample) {
  std::uint64_t changed = in.number();
  if (changed >> kRegisterSlots != 0)
    throw Error("a register mask names more than {} registers", kRegisterSlots);
  for (; changed != 0; changed &= changed - 1) {
    Word& value = sample.registers[static_cast<DwarfReg>(std::countr_zero(changed))];
    value = in.difference(value);
  }
  sample.regions.resize(in.numberUpTo(kMaxRegions, "the number of regions"));
  std::size_t room = kMaxSampleBytes;
  for (Region& region : sample.regions) {
    decodeRegion(in, room, region);
    room -= region.bytes.size();
  }
}

}  // namespace unwindcheck
