// pac-ret on a CPU that signs nothing. The tables still say that addresses are signed.
//
// @runtime freestanding
// @archs aarch64
// @flags -mbranch-protection=pac-ret
// @cpu cortex-a72
#include "protected_chain.h"
