#include "backends/libdw/adapter.hpp"

int main() { return unwindcheck::serve(unwindcheck::makeLibdwAdapter); }
