#include <malloc.h>

#include "backends/libdw/adapter.hpp"

int main() {
  // A long-running client's heap is not zero. This fills new blocks with 0x7f, so that a field which libdw
  // leaves unset shows.
  mallopt(M_PERTURB, 0x80);
  return unwindcheck::serve(unwindcheck::makeLibdwAdapter);
}
