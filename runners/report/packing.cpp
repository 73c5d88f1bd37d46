#include "report/packing.hpp"

#include <zlib.h>

#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/transform_width.hpp>

#include "support/bytes.hpp"
#include "support/error.hpp"

namespace unwindcheck {

std::string packForPage(std::string_view text) {
  uLongf size = compressBound(text.size());
  Bytes packed(size);
  if (const int result = compress(packed.data(), &size, asBytes(text).data(), text.size()); result != Z_OK)
    throw Error("cannot compress the HTML page: {}", zError(result));
  namespace iterators = boost::archive::iterators;
  using Base64 = iterators::base64_from_binary<iterators::transform_width<const std::uint8_t*, 6, 8>>;
  return {Base64(packed.data()), Base64(packed.data() + size)};
}

}  // namespace unwindcheck
