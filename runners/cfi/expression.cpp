#include "cfi/expression.hpp"

#include <dwarf.h>

namespace unwindcheck::cfi {
namespace {

constexpr std::size_t kMaxStackDepth = 256;
constexpr std::size_t kMaxOperations = 100'000;

// Nothing unless `opcode` takes two entries and gives one. `right` was the top of the stack.
std::optional<Word> applyBinary(std::uint8_t opcode, Word left, Word right, unsigned wordSize) {
  const std::int64_t signedLeft = signExtend(left, wordSize);
  const std::int64_t signedRight = signExtend(right, wordSize);
  if ((opcode == DW_OP_div || opcode == DW_OP_mod) && right == 0) throw Error("division by zero");
  switch (opcode) {
    case DW_OP_and:
      return left & right;
    case DW_OP_or:
      return left | right;
    case DW_OP_xor:
      return left ^ right;
    case DW_OP_plus:
      return left + right;
    case DW_OP_minus:
      return left - right;
    case DW_OP_mul:
      return left * right;
    // The host would trap on the most negative number divided by -1.
    case DW_OP_div:
      return signedRight == -1 ? 0 - left : static_cast<Word>(signedLeft / signedRight);
    case DW_OP_mod:
      return left % right;
    case DW_OP_shl:
      return right < 64 ? left << right : 0;
    case DW_OP_shr:
      return right < 64 ? left >> right : 0;
    case DW_OP_shra:
      return signedLeft >> std::min<Word>(right, 63);
    case DW_OP_eq:
      return left == right;
    case DW_OP_ne:
      return left != right;
    case DW_OP_lt:
      return signedLeft < signedRight;
    case DW_OP_le:
      return signedLeft <= signedRight;
    case DW_OP_gt:
      return signedLeft > signedRight;
    case DW_OP_ge:
      return signedLeft >= signedRight;
    default:
      return {};
  }
}

class Machine {
 public:
  Machine(const TableBytes& table, ByteView expression, Address bias, const FrameState& frame)
      : table_(table), expression_(expression), in_(table, expression), bias_(bias), frame_(frame) {}

  template <bool mayMisread>
  Value run(std::optional<Value> initial) {
    if (initial) pushInput(*initial);
    for (std::size_t count = 0; result_.known() && !in_.atEnd(); ++count) {
      if (count == kMaxOperations) throw Error("the expression does not end");
      const std::uint8_t opcode = in_.byte();
      if (mayMisread && table_.misreads(Feature::Kind::operation, opcode)) {
        misread(opcode);
      } else {
        execute(opcode);
      }
    }
    if (result_.known()) result_.word = pop();
    return result_;
  }

 private:
  void execute(std::uint8_t opcode) {
    if (opcode >= DW_OP_lit0 && opcode <= DW_OP_lit31) return push(opcode - DW_OP_lit0);
    if (opcode >= DW_OP_breg0 && opcode <= DW_OP_breg31) return pushRegister(opcode - DW_OP_breg0);
    switch (opcode) {
      case DW_OP_nop:
        return;

      case DW_OP_addr:
        return push(in_.unsignedOf(table_.wordSize) + bias_);
      case DW_OP_GNU_encoded_addr:
        return push(in_.pointer(in_.byte()) + bias_);
      case DW_OP_const1u:
        return push(in_.unsignedOf(1));
      case DW_OP_const2u:
        return push(in_.unsignedOf(2));
      case DW_OP_const4u:
        return push(in_.unsignedOf(4));
      case DW_OP_const8u:
        return push(in_.unsignedOf(8));
      case DW_OP_const1s:
        return push(in_.signedOf(1));
      case DW_OP_const2s:
        return push(in_.signedOf(2));
      case DW_OP_const4s:
        return push(in_.signedOf(4));
      case DW_OP_const8s:
        return push(in_.signedOf(8));
      case DW_OP_constu:
        return push(in_.uleb());
      case DW_OP_consts:
        return push(in_.sleb());
      case DW_OP_bregx:
        return pushRegister(in_.uleb());

      case DW_OP_dup:
        return push(entry(0));
      case DW_OP_over:
        return push(entry(1));
      case DW_OP_pick:
        return push(entry(in_.byte()));
      case DW_OP_drop:
        pop();
        return;
      case DW_OP_swap:
        return std::swap(entry(0), entry(1));
      case DW_OP_rot:
        std::swap(entry(0), entry(1));
        return std::swap(entry(1), entry(2));

      case DW_OP_deref:
        return pushMemory(pop(), table_.wordSize);
      case DW_OP_deref_size:
        return pushMemory(pop(), in_.byte());
      case DW_OP_xderef:
        return pushMemory(popWithAddressSpace(), table_.wordSize);
      case DW_OP_xderef_size:
        return pushMemory(popWithAddressSpace(), in_.byte());

      case DW_OP_abs:
        return push(signExtend(entry(0), table_.wordSize) < 0 ? 0 - pop() : pop());
      case DW_OP_neg:
        return push(0 - pop());
      case DW_OP_not:
        return push(~pop());
      case DW_OP_plus_uconst:
        return push(pop() + in_.uleb());

      case DW_OP_skip:
        return jumpIf(true);
      case DW_OP_bra:
        return jumpIf(pop() != 0);

      // No sample holds the thread pointer or a function's past.
      case DW_OP_form_tls_address:
      case DW_OP_GNU_push_tls_address:
      case DW_OP_entry_value:
      case DW_OP_GNU_entry_value:
        return pushInput(Value::lostTo(Cause::sample));

      default:
        return executeBinary(opcode);
    }
  }

  // The smallest slip: an operator that gives no value does nothing, and another is off in its lowest bit.
  void misread(std::uint8_t opcode) {
    switch (opcode) {
      case DW_OP_nop:
        if (!in_.atEnd()) in_.byte();
        return;
      case DW_OP_drop:
      case DW_OP_swap:
      case DW_OP_rot:
        return;
      case DW_OP_skip:
        return jumpIf(false);
      case DW_OP_bra:
        return jumpIf(pop() == 0);
      default:
        execute(opcode);
        entry(0) ^= 1;
    }
  }

  void executeBinary(std::uint8_t opcode) {
    const Word right = pop();
    const std::optional<Word> result = applyBinary(opcode, pop(), right, table_.wordSize);
    if (!result) throw Error("operator {:#x} is not valid in call frame information", opcode);
    push(*result);
  }

  Word& entry(std::size_t fromTop) {
    if (fromTop >= depth_) throw Error("the stack has too few entries");
    return stack_[depth_ - 1 - fromTop];
  }

  Word pop() {
    const Word top = entry(0);
    --depth_;
    return top;
  }

  // A Linux process has one address space, so its number does not matter.
  Word popWithAddressSpace() {
    const Word address = pop();
    pop();
    return address;
  }

  void push(Word word) {
    if (depth_ == kMaxStackDepth) throw Error("the stack has too many entries");
    stack_[depth_++] = word & frame_.arch().wordMask();
  }

  // The result is no better than the worst input.
  void pushInput(Value value) {
    result_.cause = value.cause;
    result_.mayBeStale |= value.mayBeStale;
    push(value.word);
  }

  void pushRegister(Word column) { pushInput(frame_.plus(frame_.column(column), in_.sleb())); }

  void pushMemory(Address address, unsigned size) {
    if (size == 0 || size > table_.wordSize) throw Error("a load of {} bytes", size);
    pushInput(frame_.load({.word = address, .mayBeStale = result_.mayBeStale}, size));
  }

  void jumpIf(bool taken) {
    const Word distance = in_.signedOf(2);
    if (!taken) return;
    const Word target = expression_.size() - in_.rest().size() + distance;
    in_ = Cursor(table_, expression_);
    in_.bytes(target);
  }

  const TableBytes& table_;
  ByteView expression_;
  Cursor in_;
  Address bias_;
  const FrameState& frame_;
  Value result_;
  std::size_t depth_ = 0;
  std::array<Word, kMaxStackDepth> stack_;
};

}  // namespace

Value evaluate(const TableBytes& table, ByteView expression, Address bias, const FrameState& frame,
               std::optional<Value> initial) {
  try {
    Machine machine(table, expression, bias, frame);
    return table.misreading == nullptr ? machine.run<false>(initial) : machine.run<true>(initial);
  } catch (const Error&) {
    return Value::lostTo(Cause::tableWrong);
  }
}

}  // namespace unwindcheck::cfi
