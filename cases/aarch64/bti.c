// Landing pads for indirect branches, ahead of each prologue.
//
// @runtime freestanding
// @archs aarch64
// @flags -mbranch-protection=bti
#include "protected_chain.h"
