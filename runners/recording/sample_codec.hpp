// A sample as its difference from the one before, in recordings and in the backend protocol alike.
// docs/recording-format.md has the layout.
#pragma once

#include "recording/sample.hpp"
#include "support/wire.hpp"

namespace unwindcheck {

// Writes what turns `previous` into `sample`, and does so to `previous`.
void encodeSample(const Arch& arch, const Sample& sample, Sample& previous, WireWriter& out);

// Turns `sample` into the next one.
void decodeSample(WireReader& in, Sample& sample);

}  // namespace unwindcheck
