#include "arch/x86_family/syntax.hpp"

namespace unwindcheck::x86_64 {

InstructionText spell(ByteView code, Address address) { return x86_family::spell64(code, address); }

}  // namespace unwindcheck::x86_64
