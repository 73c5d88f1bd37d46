# What the backends gdb and lldb share.
unwindcheck_library(debugger SOURCES debugger_adapter.cpp replay_stub.cpp session.cpp target_description.cpp
                    LINK unwindcheck_core_file unwindcheck_process)

if(NOT BUILD_TESTING)
  return()
endif()
function(test_debugger name label)
  unwindcheck_test(${name} SOURCES debugger_test.cpp ../../trace/test_program.cpp
                   LINK unwindcheck_backend_client unwindcheck_execution LABEL ${label})
  target_compile_definitions(${name}_test PRIVATE DEBUGGER="${name}"
                             UNWINDCHECK_CASE_RUNTIME="${PROJECT_SOURCE_DIR}/cases/runtime")
  add_dependencies(${name}_test unwindcheck backend-${name}-any)
endfunction()
test_debugger(gdb gdb)
test_debugger(lldb slow)
