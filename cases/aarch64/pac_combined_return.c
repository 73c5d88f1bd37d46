// Return addresses that retaa authenticates, so they are signed up to the last instruction.
//
// @runtime freestanding
// @archs aarch64
// @flags -mbranch-protection=pac-ret -march=armv8.3-a
#include "protected_chain.h"
