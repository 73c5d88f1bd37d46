// Turns a struct for which there is an `eachField` into bytes, and back.
#pragma once

#include <string>

#include "support/wire.hpp"

namespace unwindcheck::kernel {

template <typename T>
concept Scalar = std::is_integral_v<T> || std::is_enum_v<T>;

struct FieldWriter {
  WireWriter out;

  void operator()(auto&... fields) { (add(fields), ...); }
  void add(std::string& text) { out.text(text); }
  template <typename T>
  void add(std::vector<T>& list) {
    out.number(list.size());
    for (T& element : list) add(element);
  }
  template <typename T>
  void add(T& value) {
    if constexpr (Scalar<T>) {
      out.number(static_cast<std::uint64_t>(value));
    } else {
      eachField(value, *this);
    }
  }
};

struct FieldReader {
  WireReader in;

  void operator()(auto&... fields) { (take(fields), ...); }
  void take(std::string& text) { text = in.text(); }
  template <typename T>
  void take(std::vector<T>& list) {
    for (std::uint64_t left = in.number(); left > 0; --left) take(list.emplace_back());
  }
  template <typename T>
  void take(T& value) {
    if constexpr (Scalar<T>) {
      value = static_cast<T>(in.number());
    } else {
      eachField(value, *this);
    }
  }
};

template <typename T>
Bytes encode(T value) {
  FieldWriter writer;
  writer(value);
  return {writer.out.bytes().begin(), writer.out.bytes().end()};
}

template <typename T>
T decode(ByteView bytes) {
  T value;
  FieldReader{WireReader(bytes)}(value);
  return value;
}

}  // namespace unwindcheck::kernel
