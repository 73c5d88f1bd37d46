unwindcheck_library(bisect SOURCES bisection.cpp builder.cpp difference.cpp kernel_tree.cpp repository.cpp
                    LINK unwindcheck_explain unwindcheck_source unwindcheck_system)

unwindcheck_test(bisect SOURCES bisect_test.cpp LINK unwindcheck_judge)
unwindcheck_test(real_history SOURCES real_history_test.cpp LABEL slow)
unwindcheck_test(kernel_history SOURCES kernel_history_test.cpp LINK unwindcheck_system LABEL slow)
if(BUILD_TESTING)
  target_compile_definitions(kernel_history_test PRIVATE ALTER_ORC="$<TARGET_FILE:alter-orc>")
  add_dependencies(kernel_history_test system-tier alter-orc)
  target_compile_definitions(bisect_test PRIVATE FAULTY_BACKEND="$<TARGET_FILE:faulty-backend>")
  add_dependencies(bisect_test unwindcheck faulty-backend)
  target_compile_definitions(real_history_test PRIVATE MAKE_HISTORY="${CMAKE_CURRENT_SOURCE_DIR}/make-history")
  add_dependencies(real_history_test unwindcheck backends)
endif()
