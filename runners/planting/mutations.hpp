// The mechanical changes that can be made to C code.
#pragma once

#include <string>
#include <vector>

namespace unwindcheck {

// Within one line.
struct Mutation {
  // Counted from 1.
  std::size_t line = 0;
  std::size_t column = 0;
  std::size_t length = 0;
  // Takes the place of the old text, unless that is a condition to negate.
  std::string text;
  bool negates = false;

  std::string appliedTo(std::string sourceLine) const;
};

// `code` holds no comments and no literals.
std::vector<Mutation> mutationsOf(const std::string& code);

}  // namespace unwindcheck
