// Return addresses signed with the A key.
//
// @runtime freestanding
// @archs aarch64
// @flags -mbranch-protection=pac-ret
#include "protected_chain.h"
