// Golden chains as their difference from those of the sample before.
#pragma once

#include "recording/truth.hpp"
#include "support/wire.hpp"

namespace unwindcheck {

// Writes what turns `previous` into `truth`, and does so to `previous`.
void encodeTruth(const Arch& arch, const Truth& truth, Truth& previous, WireWriter& out);

// Turns `truth` into the next one.
void decodeTruth(const Arch& arch, WireReader& in, Truth& truth);

}  // namespace unwindcheck
