# What runs wherever the instructions are seen: in the plugin, or in the tool beside the GDB client.
unwindcheck_library(recorder
  SOURCES activation.cpp landing.cpp shadow_stack.cpp kernel_rules.cpp stack_extent.cpp sampler.cpp spool.cpp frame_spooler.cpp
          emulated_process.cpp traced_process.cpp recorder.cpp
  LINK unwindcheck_execution unwindcheck_recording)

add_library(unwindcheck-plugin MODULE plugin/plugin.cpp plugin/register_log.cpp)
target_link_libraries(unwindcheck-plugin PRIVATE unwindcheck_recorder)
set_target_properties(unwindcheck-plugin PROPERTIES
  PREFIX "" OUTPUT_NAME plugin LIBRARY_OUTPUT_DIRECTORY "${UNWINDCHECK_LIB_DIR}")

unwindcheck_library(trace
  SOURCES record.cpp emulator.cpp tracers.cpp gdb/connection.cpp gdb/stub.cpp gdb/stepper.cpp
          gdb/kernel_stepper.cpp assembler.cpp frame_table.cpp
          declared_chains.cpp
  LINK unwindcheck_recorder unwindcheck_process)

unwindcheck_test(trace SOURCES truth_test.cpp kernel_rules_test.cpp record_test.cpp retrace_test.cpp test_program.cpp
                 LINK unwindcheck_trace unwindcheck_kernel_facts)
if(BUILD_TESTING)
  target_compile_definitions(trace_test PRIVATE UNWINDCHECK_CASE_RUNTIME="${PROJECT_SOURCE_DIR}/cases/runtime")
endif()
