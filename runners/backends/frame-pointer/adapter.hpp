#pragma once

#include "backends/sdk/adapter.hpp"

namespace unwindcheck {

std::unique_ptr<Adapter> makeFramePointerAdapter(const Target& target);

}  // namespace unwindcheck
