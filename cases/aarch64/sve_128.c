// A frame whose size depends on the vector length, here 128 bits, and a signal below it.
//
// @runtime freestanding
// @archs aarch64
// @flags -march=armv8.2-a+sve -fomit-frame-pointer
// @cpu max,pauth-impdef=on,sve-default-vector-length=16
#include "sve_frame.h"
