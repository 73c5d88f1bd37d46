// The AT&T syntax that x86_64 and i686 share.
#pragma once

#include "arch/syntax.hpp"

namespace unwindcheck::x86_family {

InstructionText spell32(ByteView code, Address address);
InstructionText spell64(ByteView code, Address address);

}  // namespace unwindcheck::x86_family
