// Direct and mutual recursion: many frames with one PC, which only their SP tells apart.
//
// @runtime freestanding
#include "case.h"

NOINLINE int descend(int depth) { return depth == 0 ? 0 : opaque(descend(depth - 1)) + 1; }

NOINLINE int bottom(void) {
  EXPECT_CHAIN("bottom ping pong ping pong ping main _start");
  return 0;
}

int pong(int depth);

NOINLINE int ping(int depth) { return opaque(depth == 0 ? bottom() : pong(depth - 1)) + depth; }

NOINLINE int pong(int depth) { return opaque(ping(depth - 1)) + 1; }

int main(void) { return descend(40) != 40 || ping(4) != 8; }
