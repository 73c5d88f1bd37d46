// DWARF expressions, as far as call frame information may use them (DWARF 5, sections 2.5 and 6.4.2).
#pragma once

#include "cfi/frame_state.hpp"

namespace unwindcheck::cfi {

// `expression` lies in `table`, whose image is loaded at `bias`. The stack starts with `initial`, if given.
// The value of a malformed expression is lost to Cause::tableWrong.
Value evaluate(const TableBytes& table, ByteView expression, Address bias, const FrameState& frame,
               std::optional<Value> initial);

}  // namespace unwindcheck::cfi
