unwindcheck_library(explain
  SOURCES disassembly.cpp
  LINK unwindcheck_judge unwindcheck_syntax)
