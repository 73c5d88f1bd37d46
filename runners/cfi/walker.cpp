#include "cfi/walker.hpp"

#include "cfi/expression.hpp"

namespace unwindcheck::cfi {
namespace {

// A prime, so that instructions of any alignment use every slot.
constexpr std::size_t kRecentRows = 4093;

}  // namespace

Walker::Walker(const Arch& arch, Word signatureMask, Misreading* misreading)
    : signatureMask_(signatureMask), misreading_(misreading), frame_(arch), recentRows_(kRecentRows) {}

void Walker::start(const Layout& layout, const Sample& sample) {
  frame_.reset(layout, sample);
  interrupted_ = true;
}

LoadedRow Walker::findRow(Address address) {
  const Layout& layout = frame_.layout();
  CachedRow& cached = recentRows_[address % kRecentRows];
  if (cached.layout == &layout && cached.address == address) return cached.loaded;

  LoadedRow loaded;
  if (const Module* module = layout.findModule(address)) {
    ImageTables& tables = tables_.try_emplace(module->image.get(), *module->image, misreading_).first->second;
    loaded = {tables.findRow(address - module->bias), module->bias};
  }
  cached = {&layout, address, loaded};
  return loaded;
}

Value Walker::cfaOf(const LoadedRow& loaded) const {
  const CfaRule& cfa = loaded.row->cfa;
  switch (cfa.kind) {
    case CfaRule::Kind::registerOffset:
      return frame_.plus(frame_.column(cfa.column), cfa.offset);
    case CfaRule::Kind::expression:
      return evaluate(*loaded.row->cie->table, cfa.expression, loaded.bias, frame_, {});
    case CfaRule::Kind::undefined:
      break;
  }
  return Value::lostTo(Cause::tableWrong);
}

Value Walker::apply(const Rule& rule, const LoadedRow& loaded, Value cfa) const {
  const unsigned wordSize = frame_.arch().wordSize;
  const auto ofExpression = [&] {
    return evaluate(*loaded.row->cie->table, rule.expression, loaded.bias, frame_, cfa);
  };
  switch (rule.kind) {
    case Rule::Kind::offset:
      return frame_.load(frame_.plus(cfa, rule.operand), wordSize);
    case Rule::Kind::valOffset:
      return frame_.plus(cfa, rule.operand);
    case Rule::Kind::sameValue:
      return frame_.column(rule.column);
    case Rule::Kind::inRegister:
      return frame_.column(rule.operand);
    case Rule::Kind::expression:
      return frame_.load(ofExpression(), wordSize);
    case Rule::Kind::valExpression:
      return ofExpression();
    case Rule::Kind::constant:
      return {rule.operand};
    case Rule::Kind::undefined:
      break;
  }
  return Value::lostTo(Cause::tableMissing);
}

Value Walker::withoutSignature(Value returnAddress, Value signState) const {
  if (returnAddress.known() && !signState.known()) return signState;
  if ((signState.word & 1) != 0) returnAddress.word &= ~signatureMask_;
  return returnAddress;
}

void Walker::step(const LoadedRow& loaded) {
  const Arch& arch = frame_.arch();
  const Row& row = *loaded.row;
  const Value cfa = cfaOf(loaded);
  for (std::size_t i = 0; i < row.rules.size(); ++i) results_[i] = apply(row.rules[i], loaded, cfa);

  Value returnAddress = frame_.column(row.cie->returnColumn);
  Value signState;
  frame_[arch.sp] = cfa;
  for (std::size_t i = 0; i < row.rules.size(); ++i) {
    const Word column = row.rules[i].column;
    if (frame_.holds(column)) frame_[static_cast<DwarfReg>(column)] = results_[i];
    if (column == row.cie->returnColumn) returnAddress = results_[i];
    if (arch.returnSignState && column == static_cast<Word>(*arch.returnSignState)) signState = results_[i];
  }
  frame_[arch.pc] = withoutSignature(returnAddress, signState);
  interrupted_ = row.cie->signalFrame;
}

void Walker::stepBlindly(Cause cause, bool interrupted) {
  frame_.loseAll(cause);
  interrupted_ = interrupted;
}

}  // namespace unwindcheck::cfi
