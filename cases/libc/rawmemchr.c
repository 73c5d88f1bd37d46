// glibc's rawmemchr, whose table names x15 as the return column even where x15 does not hold the address.
//
// @runtime hosted
// @archs aarch64
// @flags -static -D_GNU_SOURCE
#include <string.h>

#include "case.h"

static const char text[] = "needle";

NOINLINE long offset_of(int byte) { return (const char*)rawmemchr(text, byte) - text; }

int main(void) { return offset_of('d') != 3 || offset_of(0) != 6; }
