#include "arch/x86_family/syntax.hpp"

namespace unwindcheck::i686 {

InstructionText spell(ByteView code, Address address) { return x86_family::spell32(code, address); }

}  // namespace unwindcheck::i686
