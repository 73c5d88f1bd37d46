#include "backends/libunwind/adapter.hpp"

int main() { return unwindcheck::serve(unwindcheck::makeLibunwindAdapter); }
