#include "backends/libunwind/fde_finder.hpp"

#include <algorithm>

// From libunwind's include/dwarf.h, which is not installed. perf declares the first in the same way.
extern "C" {
int UNW_OBJ(dwarf_search_unwind_table)(unw_addr_space_t, unw_word_t ip, unw_dyn_info_t*, unw_proc_info_t*,
                                       int needUnwindInfo, void* argument);
int UNW_OBJ(dwarf_extract_proc_info_from_fde)(unw_addr_space_t, unw_accessors_t*, unw_word_t* address,
                                              unw_proc_info_t*, unw_word_t base, int needUnwindInfo,
                                              int isDebugFrame, void* argument);
int UNW_OBJ(dwarf_read_encoded_pointer)(unw_addr_space_t, unw_accessors_t*, unw_word_t* address,
                                        unsigned char encoding, const unw_proc_info_t*, unw_word_t* value,
                                        void* argument);
}

namespace unwindcheck {
namespace {

constexpr std::uint8_t kUdata4 = 0x03;
constexpr std::uint8_t kDatarelSdata4 = 0x3b;
constexpr std::uint8_t kOmit = 0xff;
constexpr std::size_t kTableEntryBytes = 8;

// The start of .eh_frame_hdr.
struct HeaderEncodings {
  std::uint8_t version;
  std::uint8_t ehFramePointer;
  std::uint8_t fdeCount;
  std::uint8_t table;
};

unw_word_t toWord(std::uint64_t value) { return static_cast<unw_word_t>(value); }

}  // namespace

FdeIndex::FdeIndex(const RemoteSpace& remote, Extent section, Format format, Address bias)
    : remote_(remote), section_(toWord(section.start)), format_(format), bias_(toWord(bias)) {
  for (unw_word_t next = section_; next - section_ < section.size;) {
    const unw_word_t address = next;
    unw_proc_info_t info{};
    // A CIE leaves the range empty. An FDE that libunwind cannot parse costs only its own function.
    if (parse(&next, &info, 0) >= 0 && info.start_ip < info.end_ip)
      fdes_.push_back({info.start_ip, info.end_ip, address});
    if (next <= address) break;
  }
  std::ranges::stable_sort(fdes_, {}, &Fde::start);
}

int FdeIndex::parse(unw_word_t* address, unw_proc_info_t* info, int needUnwindInfo) const {
  const bool isDebugFrame = format_ == Format::debugFrame;
  const int status = UNW_OBJ(dwarf_extract_proc_info_from_fde)(
      remote_.space, unw_get_accessors(remote_.space), address, info, section_, needUnwindInfo,
      isDebugFrame ? 1 : 0, remote_.argument);
  // Link-time addresses are moved as dwarf_search_unwind_table moves them. UNW_PI_FLAG_DEBUG_FRAME stays
  // clear: it would make libunwind read the instructions from its own process.
  if (isDebugFrame) {
    info->start_ip += bias_;
    info->end_ip += bias_;
  }
  return status;
}

int FdeIndex::find(unw_word_t ip, unw_proc_info_t* info, int needUnwindInfo) const {
  const auto after = std::ranges::upper_bound(fdes_, ip, {}, &Fde::start);
  if (after == fdes_.begin() || ip >= after[-1].end) return -UNW_ENOINFO;
  unw_word_t address = after[-1].address;
  return parse(&address, info, needUnwindInfo);
}

FdeFinder::FdeFinder(const RemoteSpace& remote, const ModuleFile& module, Extent debugFrame)
    : remote_(remote) {
  Extent ehFrame = module.ehFrame;
  if (module.ehFrameHeader.size != 0) readHeader(module, ehFrame);
  if (!searchTable_) ehFrame_.emplace(remote, ehFrame, FdeIndex::Format::ehFrame, module.bias);
  if (debugFrame.size != 0)
    debugFrame_.emplace(remote, debugFrame, FdeIndex::Format::debugFrame, module.bias);
}

void FdeFinder::readHeader(const ModuleFile& module, Extent& ehFrame) {
  unw_word_t next = toWord(module.ehFrameHeader.start);
  const auto read = [&](std::uint8_t encoding, unw_word_t& value) {
    const unw_proc_info_t noBases{};
    return encoding != kOmit &&
           UNW_OBJ(dwarf_read_encoded_pointer)(remote_.space, unw_get_accessors(remote_.space), &next,
                                               encoding, &noBases, &value, remote_.argument) >= 0;
  };
  unw_word_t value = 0;
  if (!read(kUdata4, value)) return;
  const auto header = std::bit_cast<HeaderEncodings>(static_cast<std::uint32_t>(value));
  if (header.version != 1) return;

  const Address moduleEnd = module.mappings.back().start + module.mappings.back().size;
  // Without section headers only the terminator tells where .eh_frame ends.
  if (read(header.ehFramePointer, value) && ehFrame.size == 0) ehFrame = {value, moduleEnd - value};
  // libunwind searches tables of this one encoding.
  if (header.table != kDatarelSdata4 || !read(header.fdeCount, value)) return;

  unw_dyn_info_t& table = searchTable_.emplace();
  table.format = UNW_INFO_FORMAT_REMOTE_TABLE;
  table.start_ip = toWord(module.mappings.front().start);
  table.end_ip = toWord(moduleEnd);
  table.u.rti.segbase = toWord(module.ehFrameHeader.start);
  table.u.rti.table_data = next;
  table.u.rti.table_len = toWord(value * kTableEntryBytes / sizeof(unw_word_t));
}

int FdeFinder::findInEhFrame(unw_word_t ip, unw_proc_info_t* info, int needUnwindInfo) {
  if (!searchTable_) return ehFrame_ ? ehFrame_->find(ip, info, needUnwindInfo) : -UNW_ENOINFO;
  return UNW_OBJ(dwarf_search_unwind_table)(remote_.space, ip, &*searchTable_, info, needUnwindInfo,
                                            remote_.argument);
}

// .eh_frame comes first, as in libunwind's own clients.
int FdeFinder::find(unw_word_t ip, unw_proc_info_t* info, int needUnwindInfo) {
  // A search that misses still allocates its unwind info, so the trial asks for none.
  if (unw_proc_info_t trial{}; debugFrame_ && findInEhFrame(ip, &trial, 0) == -UNW_ENOINFO)
    return debugFrame_->find(ip, info, needUnwindInfo);
  return findInEhFrame(ip, info, needUnwindInfo);
}

}  // namespace unwindcheck
