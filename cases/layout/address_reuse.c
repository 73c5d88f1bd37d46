// One module is mapped over another. The same addresses then have frames of another size, so rules that
// were cached for the first are wrong. Last, the first comes back at another address.
//
// @runtime freestanding
// @module small -DFRAME=32 -Wl,-e,enter
// @module large -DFRAME=80 -Wl,-e,enter
#include "loader.h"

#ifdef FRAME
int enter(Callback* callback, int value) {
  char frame[FRAME];
  escape(frame);
  return callback(value) + FRAME;
}
#else
NOINLINE int callback(int value) {
  EXPECT_CHAIN("callback enter main _start");
  return value;
}

int main(void) {
  int sum = load_module("address_reuse-small.so", kFreeAddress)(callback, 0);
  sum = load_module("address_reuse-large.so", kFreeAddress)(callback, sum);
  return load_module("address_reuse-small.so", 2UL * kFreeAddress)(callback, sum) != 144;
}
#endif
