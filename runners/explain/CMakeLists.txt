unwindcheck_library(explain
  SOURCES disassembly.cpp investigation.cpp chain_table.cpp step_text.cpp explanation.cpp
  LINK unwindcheck_judge unwindcheck_syntax)
