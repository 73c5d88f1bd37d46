// Return addresses signed with the B key, even in leaves. The CIE has the augmentation B.
//
// @runtime freestanding
// @archs aarch64
// @flags -mbranch-protection=pac-ret+leaf+b-key
#include "protected_chain.h"
