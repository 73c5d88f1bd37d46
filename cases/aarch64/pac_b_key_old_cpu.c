// pac-ret with the B key on a CPU that signs nothing.
//
// @runtime freestanding
// @archs aarch64
// @flags -mbranch-protection=pac-ret+leaf+b-key
// @cpu cortex-a72
#include "protected_chain.h"
