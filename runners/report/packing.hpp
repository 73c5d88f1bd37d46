#pragma once

#include <string>

namespace unwindcheck {

// zlib, then base64 without padding: what a browser undoes with atob and DecompressionStream.
std::string packForPage(std::string_view text);

}  // namespace unwindcheck
