// What any case in C or C++ may use, hosted or freestanding.
#pragma once

#include "arch.h"

// Declares the chain at the next instruction; see docs/cases.md.
#define EXPECT_CHAIN(names)                                 \
  __asm__ volatile(                                         \
      "7701:\n"                                             \
      ".pushsection .unwindcheck.chains, \"\", %progbits\n" \
      ".dc.a 7701b\n"                                       \
      ".asciz \"" names                                     \
      "\"\n"                                                \
      ".popsection")

// A function that stays a function, and that its callers assume nothing about.
#if __has_attribute(noipa)
#define NOINLINE __attribute__((noipa))
#else
#define NOINLINE __attribute__((noinline))
#endif

#define SIGNAL_HANDLER NOINLINE SIGNAL_HANDLER_ATTRIBUTES

// Hides a value from the optimiser. Around a call, it also prevents a tail call.
static inline __attribute__((always_inline)) int opaque(int value) {
  __asm__ volatile("" : "+r"(value));
  return value;
}

// Makes the optimiser keep an object in memory.
static inline __attribute__((always_inline)) void escape(void* object) {
  __asm__ volatile("" : : "r"(object) : "memory");
}
