#include "generator/source_text.hpp"

#include <fmt/format.h>

#include <span>

namespace unwindcheck::generator {
namespace {

// Callees ignore their arguments, so assembly can call any function without knowing its parameters.
std::string parametersOf(const Function& function) {
  return function.shape == Shape::stackArguments ? "int first, ..." : "void";
}

std::string argumentsFor(const Function& callee) {
  if (callee.shape != Shape::stackArguments) return "";
  std::string arguments = "0";
  for (unsigned i = 1; i < 4 + callee.size; ++i) arguments += fmt::format(", {}", i);
  return arguments;
}

std::string localsOf(const Function& function) {
  std::string aligned =
      fmt::format("  _Alignas({}) char aligned[24];\n  escape(aligned);\n", 32 << function.size % 3);
  std::string variable =
      fmt::format("  char variable[opaque({})];\n  escape(variable);\n", 9 * function.size);
  switch (function.shape) {
    case Shape::locals:
      return fmt::format("  char locals[{}];\n  escape(locals);\n", 4 * function.size * function.size);
    case Shape::variableSize:
      return variable;
    case Shape::overAligned:
      return aligned;
    case Shape::overAlignedVariableSize:
      return aligned + variable;
    case Shape::stackArguments:
      return "  (void)first;\n";
    default:
      return "";
  }
}

std::string compiledCall(const Function& caller, const Function& callee) {
  const std::string arguments = argumentsFor(callee);
  if (caller.shape == Shape::indirectCalls)
    return fmt::format("  {{ __auto_type volatile target = {}; target({}); }}\n", callee.name, arguments);
  if (caller.shape == Shape::coldCalls)
    return fmt::format("  if (opaque(1)) {{ rarely(); {}({}); }}\n", callee.name, arguments);
  return fmt::format("  {}({});\n", callee.name, arguments);
}

std::string compiledBody(const CallGraph& graph, const Function& function) {
  std::string text = localsOf(function) + "  const int entry = ++entries;\n";
  // Without an instruction of its own, a declaration would share its address with other runs.
  for (const Declaration& declaration : function.declarations) {
    text +=
        fmt::format("  if (entry == {0}) {{ EXPECT_CHAIN(\"{1}\"); __asm__ volatile(\"nop /* {0} */\"); }}\n",
                    declaration.entries, declaration.chain);
  }
  const unsigned held = function.shape == Shape::savedRegisters ? function.size : 0;
  for (unsigned i = 0; i < held; ++i) text += fmt::format("  int held{0} = opaque(entry * 16 + {0});\n", i);
  for (const std::size_t callee : function.callees) text += compiledCall(function, graph.functions[callee]);
  for (unsigned i = 0; i < held; ++i) text += fmt::format("  opaque(held{});\n", i);
  // Whether the last call is a tail call must not be up to the compiler.
  return text + "  __asm__ volatile(\"\");\n";
}

std::string moveSp(int bytes) {
  return fmt::format("  add_constant SP, {}\n  .cfi_adjust_cfa_offset {}\n", bytes, -bytes);
}

std::string assembledBody(const CallGraph& graph, const Function& function, std::size_t number) {
  const int bytes = 16 * static_cast<int>(function.size);
  const bool jumps = function.shape == Shape::tailJump && !function.callees.empty();
  std::string calls;
  for (std::size_t i = 0; i + (jumps ? 1 : 0) < function.callees.size(); ++i) {
    const std::string call = fmt::format("  call_to {}\n", graph.functions[function.callees[i]].name);
    const int depth = 16 * static_cast<int>(1 + (function.size + i) % 5);
    calls += function.shape == Shape::movingSp ? moveSp(-depth) + call + moveSp(depth) : call;
  }
  if (function.shape == Shape::frameRecord)
    return fmt::format("  enter_frame\n  add_constant SP, -{}\n{}  leave_frame\n  ret\n", bytes, calls);

  if (function.shape == Shape::storedCfa) {
    calls = fmt::format(
        "  .cfi_remember_state\n{}  store SCRATCH0, SP, WORD\n  cfa_is_stored_at WORD\n{}"
        "  add_constant SP, {}\n  .cfi_restore_state\n",
        moveSp(-bytes), calls, bytes);
    return fmt::format(
        "  load_caller_sp SCRATCH0\n  push_preserved\n  fill_preserved {}\n{}  pop_preserved\n  ret\n",
        0x100 * number, calls);
  }
  return fmt::format("  push_preserved\n  fill_preserved {}\n{}  pop_preserved\n  {}\n", 0x100 * number,
                     calls, jumps ? "jump_to " + graph.functions[function.callees.back()].name : "ret");
}

}  // namespace

std::string compiledHalf(const CallGraph& graph) {
  std::string text =
      "#include \"case.h\"\n\n#pragma GCC visibility push(hidden)\n\nstatic volatile int entries;\n\n"
      "NOINLINE __attribute__((cold)) void rarely(void) { __asm__ volatile(\"\"); }\n\n";
  const auto callees = std::span(graph.functions).subspan(1);
  for (const Function& function : callees)
    text += fmt::format("void {}({});\n", function.name, parametersOf(function));
  for (const Function& function : callees) {
    if (isAssembled(function.shape)) continue;
    text += fmt::format("\nNOINLINE void {}({}) {{\n{}}}\n", function.name, parametersOf(function),
                        compiledBody(graph, function));
  }
  return text + fmt::format("\nint main(void) {{\n{}  return entries != {};\n}}\n",
                            compiledBody(graph, graph.functions[0]), graph.entries);
}

std::string assembledHalf(const CallGraph& graph) {
  std::string text = "#include \"case.inc\"\n";
  for (std::size_t number = 0; number < graph.functions.size(); ++number) {
    const Function& function = graph.functions[number];
    if (!isAssembled(function.shape)) continue;
    text += fmt::format("\nfunction {0}\n{1}end_function {0}\n", function.name,
                        assembledBody(graph, function, number));
  }
  return text;
}

}  // namespace unwindcheck::generator
