#include "backends/frame-pointer/adapter.hpp"

int main() { return unwindcheck::serve(unwindcheck::makeFramePointerAdapter); }
