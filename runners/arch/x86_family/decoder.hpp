// The instruction decoder that x86_64 and i686 share.
#pragma once

#include "arch/execution.hpp"

namespace unwindcheck::x86_family {

Instruction decode32(ByteView code);
Instruction decode64(ByteView code);

}  // namespace unwindcheck::x86_family
