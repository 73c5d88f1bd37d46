#include <fmt/format.h>

#include "cfi/row.hpp"

namespace unwindcheck::cfi {
namespace {

std::string nameOf(const Arch& arch, Word column) {
  const RegisterInfo* info =
      column < kRegisterSlots ? arch.findRegister(static_cast<DwarfReg>(column)) : nullptr;
  return info != nullptr ? std::string(info->name) : fmt::format("column{}", column);
}

std::string sum(std::string_view base, Word offset) {
  return fmt::format("{}{:+}", base, static_cast<std::int64_t>(offset));
}

std::string expressionText(ByteView expression) {
  return fmt::format("expr({:02x})", fmt::join(expression, " "));
}

std::string cfaText(const Arch& arch, const CfaRule& cfa) {
  switch (cfa.kind) {
    case CfaRule::Kind::registerOffset:
      return sum(nameOf(arch, cfa.column), cfa.offset);
    case CfaRule::Kind::expression:
      return expressionText(cfa.expression);
    case CfaRule::Kind::undefined:
      break;
  }
  return "undefined";
}

std::string ruleText(const Arch& arch, const Rule& rule) {
  switch (rule.kind) {
    case Rule::Kind::sameValue:
      return "same";
    case Rule::Kind::offset:
      return "[" + sum("cfa", rule.operand) + "]";
    case Rule::Kind::valOffset:
      return sum("cfa", rule.operand);
    case Rule::Kind::inRegister:
      return nameOf(arch, rule.operand);
    case Rule::Kind::expression:
      return "[" + expressionText(rule.expression) + "]";
    case Rule::Kind::valExpression:
      return expressionText(rule.expression);
    case Rule::Kind::constant:
      return std::to_string(rule.operand);
    case Rule::Kind::undefined:
      break;
  }
  return "undefined";
}

}  // namespace

std::string describe(const Arch& arch, const Row& row) {
  if (row.malformed()) return "malformed: " + row.flaw;
  std::string text = "cfa=" + cfaText(arch, row.cfa);
  for (const Rule& rule : row.rules)
    text += fmt::format(" {}={}", nameOf(arch, rule.column), ruleText(arch, rule));
  return text;
}

}  // namespace unwindcheck::cfi
