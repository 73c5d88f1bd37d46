#pragma once

#include "backends/sdk/adapter.hpp"

namespace unwindcheck {

std::unique_ptr<Adapter> makeLibunwindAdapter(const Target& target);

}  // namespace unwindcheck
