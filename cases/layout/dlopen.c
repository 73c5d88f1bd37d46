// dlopen, dlclose, and dlopen of another module at the same address, which both ask for. Each reaches a
// thread-local variable through a TLS descriptor, whose resolver has a calling convention of its own: a small
// variable takes the static resolver, and a large one the dynamic resolver and its slow path.
//
// @runtime hosted
// @flags.x86_64 -mtls-dialect=gnu2
// @flags.i686 -mtls-dialect=gnu2
// @module small -DSIZE=16 -Wl,-Ttext-segment=0x30000000
// @module large -DSIZE=4096 -Wl,-Ttext-segment=0x30000000
// @record --max-contexts 1
#include <dlfcn.h>
#include <stdlib.h>

#include "case.h"

typedef int Count(void);

#ifdef SIZE
_Thread_local char counters[SIZE];

int count(void) {
  char frame[SIZE / 64 + 8];
  escape(frame);
  EXPECT_CHAIN("count use main ...");
  return ++counters[0];
}
#else
// Returns the address that the module had.
NOINLINE Count* use(const char* path) {
  void* module = dlopen(path, RTLD_LAZY);
  if (module == NULL) exit(1);
  Count* count = (Count*)dlsym(module, "count");
  count();
  if (count() != 2 || dlclose(module) != 0) exit(1);
  return count;
}

int main(void) {
  Count* first = use("./dlopen-small.so");
  return use("./dlopen-large.so") != first;
}
#endif
