#include "cfi/row.hpp"

#include <dwarf.h>

#include <algorithm>

namespace unwindcheck::cfi {
namespace {

using Kind = Rule::Kind;

constexpr std::size_t kMaxRememberedStates = 1024;
constexpr std::uint8_t kOperandBits = 0x3f;
// DW_CFA_AARCH64_negate_ra_state_with_pc, which older headers lack.
constexpr std::uint8_t kNegateRaStateWithPc = 0x2c;

class Interpreter {
 public:
  Interpreter(const Arch& arch, const Fde& fde, Address target)
      : arch_(arch),
        fde_(fde),
        cie_(*fde.cie),
        target_(target),
        row_{.cie = fde.cie, .start = fde.start, .end = fde.start + fde.size} {}

  Row run() {
    execute(cie_.instructions);
    initial_ = row_.rules;
    execute(fde_.instructions);
    if (cie_.table->misreading != nullptr) misreadRegisters();
    // With no rule, a link register still holds the return address, but the PC's own column holds nothing.
    const Rule* returnAddress = row_.find(cie_.returnColumn);
    row_.endsChain = returnAddress != nullptr ? returnAddress->kind == Kind::undefined
                                              : cie_.returnColumn == static_cast<Word>(arch_.pc);
    return std::move(row_);
  }

 private:
  struct State {
    CfaRule cfa;
    std::vector<Rule> rules;
  };

  void execute(ByteView instructions) {
    for (Cursor in(*cie_.table, instructions); !in.atEnd() && !reached_;) {
      const std::uint8_t opcode = in.byte();
      if (cie_.table->misreads(Feature::Kind::instruction,
                               opcode > kOperandBits ? opcode & ~kOperandBits : opcode)) {
        misread(opcode, in);
      } else {
        executeOne(opcode, in);
      }
    }
  }

  void executeOne(std::uint8_t opcode, Cursor& in) {
    const Word operand = opcode & kOperandBits;
    switch (opcode & ~kOperandBits) {
      case DW_CFA_advance_loc:
        return advance(operand);
      case DW_CFA_offset:
        return set({operand, Kind::offset, factored(in.uleb())});
      case DW_CFA_restore:
        return restore(operand);
      default:
        return executeExtended(opcode, in);
    }
  }

  // The instruction has no effect. One that has none anyway gets the wrong length.
  void misread(std::uint8_t opcode, Cursor& in) {
    if (opcode == DW_CFA_nop) {
      if (!in.atEnd()) in.byte();
    } else if (opcode != DW_CFA_GNU_args_size) {
      Interpreter(*this).executeOne(opcode, in);
    }
  }

  // A register is taken for SP, or SP for the frame pointer, or a rule is overlooked.
  void misreadRegisters() {
    const TableBytes& table = *cie_.table;
    const auto confuse = [&](Feature::Kind kind, Word& column) {
      if (!table.misreads(kind, column)) return;
      column = static_cast<Word>(column == static_cast<Word>(arch_.sp) ? arch_.framePointer : arch_.sp);
    };
    if (row_.cfa.kind == CfaRule::Kind::registerOffset) confuse(Feature::Kind::cfaBase, row_.cfa.column);
    for (Rule& rule : row_.rules) {
      if (rule.kind == Kind::inRegister) confuse(Feature::Kind::holdingRegister, rule.operand);
      if (table.misreads(Feature::Kind::restoredRegister, rule.column)) rule.kind = Kind::sameValue;
    }
  }

  // Operands are read inside braces, which fix their order.
  void executeExtended(std::uint8_t opcode, Cursor& in) {
    switch (opcode) {
      case DW_CFA_nop:
        return;

      case DW_CFA_set_loc:
        in.bytes(cie_.segmentSelectorSize);
        return moveTo(in.pointer(cie_.pointerEncoding, fde_.start));
      case DW_CFA_advance_loc1:
        return advance(in.unsignedOf(1));
      case DW_CFA_advance_loc2:
        return advance(in.unsignedOf(2));
      case DW_CFA_advance_loc4:
        return advance(in.unsignedOf(4));
      case DW_CFA_MIPS_advance_loc8:
        return advance(in.unsignedOf(8));

      case DW_CFA_def_cfa:
        return setCfa({CfaRule::Kind::registerOffset, in.uleb(), in.uleb()});
      case DW_CFA_def_cfa_sf:
        return setCfa({CfaRule::Kind::registerOffset, in.uleb(), factored(in.sleb())});
      case DW_CFA_def_cfa_register:
        return setCfa({CfaRule::Kind::registerOffset, in.uleb(), plainCfa().offset});
      case DW_CFA_def_cfa_offset:
        return setCfaOffset(in.uleb());
      case DW_CFA_def_cfa_offset_sf:
        return setCfaOffset(factored(in.sleb()));
      case DW_CFA_def_cfa_expression:
        return setCfa({.kind = CfaRule::Kind::expression, .expression = in.block()});

      case DW_CFA_undefined:
        return set({in.uleb(), Kind::undefined});
      case DW_CFA_same_value:
        return set({in.uleb(), Kind::sameValue});
      case DW_CFA_offset_extended:
        return set({in.uleb(), Kind::offset, factored(in.uleb())});
      case DW_CFA_offset_extended_sf:
        return set({in.uleb(), Kind::offset, factored(in.sleb())});
      case DW_CFA_GNU_negative_offset_extended:
        return set({in.uleb(), Kind::offset, 0 - factored(in.uleb())});
      case DW_CFA_val_offset:
        return set({in.uleb(), Kind::valOffset, factored(in.uleb())});
      case DW_CFA_val_offset_sf:
        return set({in.uleb(), Kind::valOffset, factored(in.sleb())});
      case DW_CFA_register:
        return set({in.uleb(), Kind::inRegister, in.uleb()});
      case DW_CFA_expression:
        return set({in.uleb(), Kind::expression, 0, in.block()});
      case DW_CFA_val_expression:
        return set({in.uleb(), Kind::valExpression, 0, in.block()});
      case DW_CFA_restore_extended:
        return restore(in.uleb());

      case DW_CFA_remember_state:
        return remember();
      case DW_CFA_restore_state:
        return restoreState();

      // It matters only when control goes to a landing pad.
      case DW_CFA_GNU_args_size:
        in.uleb();
        return;
      case DW_CFA_AARCH64_negate_ra_state:
        return flipSignState(0b01);
      case kNegateRaStateWithPc:
        return flipSignState(0b11);
      default:
        throw Error("unknown call frame instruction {:#x}", opcode);
    }
  }

  Word factored(Word offset) const { return offset * cie_.dataAlignment; }

  void advance(Word delta) { moveTo(row_.start + delta * cie_.codeAlignment); }

  void moveTo(Address location) {
    if (location < row_.start) throw Error("the location goes backwards");
    reached_ = location > target_;
    if (reached_) {
      row_.end = std::min(row_.end, location);
    } else {
      row_.start = location;
    }
  }

  void setCfa(const CfaRule& rule) { row_.cfa = rule; }
  void setCfaOffset(Word offset) { plainCfa().offset = offset; }

  CfaRule& plainCfa() {
    if (row_.cfa.kind == CfaRule::Kind::expression) {
      throw Error("the CFA is an expression, and has no register or offset to change");
    }
    return row_.cfa;
  }

  void set(const Rule& rule) {
    const auto place = std::ranges::lower_bound(row_.rules, rule.column, {}, &Rule::column);
    if (place != row_.rules.end() && place->column == rule.column) {
      *place = rule;
      return;
    }
    if (row_.rules.size() == kMaxRules) throw Error("more than {} registers have rules", kMaxRules);
    row_.rules.insert(place, rule);
  }

  void restore(Word column) {
    const auto initial = std::ranges::find(initial_, column, &Rule::column);
    if (initial != initial_.end()) return set(*initial);
    std::erase_if(row_.rules, [column](const Rule& rule) { return rule.column == column; });
  }

  // DWARF 5 speaks only of the registers' rules, but compilers count on the CFA's being kept too.
  void remember() {
    if (remembered_.size() == kMaxRememberedStates) {
      throw Error("more than {} states are remembered", kMaxRememberedStates);
    }
    remembered_.push_back({row_.cfa, row_.rules});
  }

  void restoreState() {
    if (remembered_.empty()) throw Error("a state is restored that was not remembered");
    row_.cfa = remembered_.back().cfa;
    row_.rules = std::move(remembered_.back().rules);
    remembered_.pop_back();
  }

  void flipSignState(Word bits) {
    if (!arch_.returnSignState) throw Error("{} does not sign return addresses", arch_.name);
    const auto column = static_cast<Word>(*arch_.returnSignState);
    const Rule* state = row_.find(column);
    if (state != nullptr && state->kind != Kind::constant) {
      throw Error("the signing state is negated while it has a rule of its own");
    }
    set({column, Kind::constant, (state != nullptr ? state->operand : 0) ^ bits});
  }

  const Arch& arch_;
  const Fde& fde_;
  const Cie& cie_;
  Address target_;
  Row row_;
  bool reached_ = false;
  std::vector<Rule> initial_;
  std::vector<State> remembered_;
};

}  // namespace

const Rule* Row::find(Word column) const {
  const auto found = std::ranges::find(rules, column, &Rule::column);
  return found == rules.end() ? nullptr : &*found;
}

Row rowAt(const Arch& arch, const Fde& fde, Address address) {
  try {
    return Interpreter(arch, fde, address).run();
  } catch (const Error& error) {
    return {.flaw = error.what(), .start = address, .end = address + 1};
  }
}

}  // namespace unwindcheck::cfi
