// What the backends that use libunwind's remote API share. Each compiles it against its own libunwind.h.
#pragma once

#include <libunwind.h>

#include <cctype>

#include "backends/sdk/adapter.hpp"

#define UNWINDCHECK_QUOTE(tokens) #tokens
#define UNWINDCHECK_TEXT_OF(macro) UNWINDCHECK_QUOTE(macro)

namespace unwindcheck {

using LibunwindSpace = std::unique_ptr<unw_addr_space, decltype(&unw_destroy_addr_space)>;

// Releases split "1.6.2" and "1.7-rc1" over these macros in different ways.
inline std::string libunwindVersion() {
  const std::string extra = UNWINDCHECK_TEXT_OF(UNW_VERSION_EXTRA);
  return fmt::format("{}.{}{}{}", UNWINDCHECK_TEXT_OF(UNW_VERSION_MAJOR),
                     UNWINDCHECK_TEXT_OF(UNW_VERSION_MINOR), std::isdigit(extra[0]) != 0 ? "." : "", extra);
}

inline LibunwindSpace makeLibunwindSpace(unw_accessors_t accessors) {
  LibunwindSpace space(unw_create_addr_space(&accessors, 0), unw_destroy_addr_space);
  if (!space) throw Error("libunwind cannot make an address space");
  unw_set_caching_policy(space.get(), UNW_CACHE_GLOBAL);
  return space;
}

class LibunwindWalk {
 public:
  explicit LibunwindWalk(const Arch& arch) : arch_(arch) {
    for (const RegisterInfo& info : arch.registers)
      numbers_[static_cast<std::size_t>(info.dwarf)] = info.libunwind;
  }

  // The accessors must refuse to write. unw_init_remote takes frame 0's PC as exact, and unw_step leaves
  // return addresses as they are, so no address needs adjusting.
  void run(const LibunwindSpace& space, void* argument, FrameSink& frames) {
    int status = unw_init_remote(&cursor_, space.get(), argument);
    if (status >= 0) {
      for (Frame frame = currentFrame(); frames.add(frame); frame = currentFrame()) {
        status = unw_step(&cursor_);
        if (status <= 0 || isEndMarker(frame.pc)) break;
      }
    }
    if (status < 0) frames.explain(unw_strerror(status));
  }

 private:
  Address currentPc() {
    unw_word_t pc = 0;
    unw_get_reg(&cursor_, UNW_REG_IP, &pc);
    return pc;
  }

  // A return address of 0 ends a chain; some targets leave it to the client to see that. A signal that
  // interrupted a call to address 0 is another matter. Some targets note that signal in the cursor, and
  // others know it only by the code of the trampoline, at the PC before.
  bool isEndMarker(Address previousPc) {
    if (currentPc() != 0 || unw_is_signal_frame(&cursor_) != 0) return false;
    unw_cursor_t previous = cursor_;
    // This moves the cursor, although the write to the stack is refused.
    unw_set_reg(&previous, UNW_REG_IP, static_cast<unw_word_t>(previousPc));
    return unw_is_signal_frame(&previous) <= 0;
  }

  Frame currentFrame() {
    return recoveredFrame(arch_, currentPc(), [&](DwarfReg reg, Word& value) {
      unw_word_t word = 0;
      const int status =
          unw_get_reg(&cursor_, static_cast<int>(numbers_[static_cast<std::size_t>(reg)]), &word);
      value = word;
      return status >= 0;
    });
  }

  const Arch& arch_;
  // By DWARF number.
  std::array<LibunwindReg, kRegisterSlots> numbers_{};
  // Used again and again, as a profiler does, so unw_init_remote must undo the last walk. It starts as zeros
  // because on x86 and aarch64 unw_init_remote leaves eh_valid_mask as it finds it.
  unw_cursor_t cursor_{};
};

}  // namespace unwindcheck
