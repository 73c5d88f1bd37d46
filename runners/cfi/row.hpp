// A row of the table that call frame instructions describe (DWARF 5, sections 6.4.1 and 6.4.2).
#pragma once

#include "cfi/frame_section.hpp"

namespace unwindcheck::cfi {

constexpr std::size_t kMaxRules = 256;

// How to get the caller's value of one register.
struct Rule {
  enum class Kind : std::uint8_t {
    undefined,
    sameValue,
    offset,
    valOffset,
    inRegister,
    expression,
    valExpression,
    // Only the signing state of the return address has such a rule.
    constant,
  };

  Word column = 0;
  Kind kind = Kind::undefined;
  // The offset from the CFA, the other register's column, or the constant.
  Word operand = 0;
  ByteView expression;
};

struct CfaRule {
  enum class Kind : std::uint8_t { undefined, registerOffset, expression };

  Kind kind = Kind::undefined;
  Word column = 0;
  Word offset = 0;
  ByteView expression;
};

struct Row {
  // Null when the table is malformed here; `flaw` then says how, and the row has no rules.
  const Cie* cie = nullptr;
  std::string flaw;
  // The link-time addresses for which it holds.
  Address start = 0;
  Address end = 0;
  CfaRule cfa;
  // By column.
  std::vector<Rule> rules;
  // The return address is undefined.
  bool endsChain = false;

  bool malformed() const { return cie == nullptr; }
  const Rule* find(Word column) const;
};

// Runs the instructions of `fde` up to `address`, which it must cover.
Row rowAt(const Arch& arch, const Fde& fde, Address address);

// "cfa=rsp+16 rbx=[cfa-16] rip=[cfa-8]"
std::string describe(const Arch& arch, const Row& row);

}  // namespace unwindcheck::cfi
