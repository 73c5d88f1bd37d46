unwindcheck_library(explain
  SOURCES disassembly.cpp investigation.cpp chain_table.cpp step_text.cpp explanation.cpp excerpt.cpp
          finding_report.cpp
  LINK unwindcheck_judge unwindcheck_syntax)

unwindcheck_test(explain SOURCES explain_test.cpp LINK unwindcheck_explain)
if(BUILD_TESTING)
  target_compile_definitions(explain_test PRIVATE FAULTY_BACKEND="$<TARGET_FILE:faulty-backend>")
  add_dependencies(explain_test unwindcheck backends faulty-backend)
endif()
