# What runs wherever the instructions are seen: in the plugin, or in the tool beside the GDB client.
unwindcheck_library(recorder
  SOURCES activation.cpp landing.cpp shadow_stack.cpp stack_extent.cpp sampler.cpp spool.cpp frame_spooler.cpp
          emulated_process.cpp recorder.cpp
  LINK unwindcheck_execution unwindcheck_recording)

add_library(unwindcheck-plugin MODULE plugin/plugin.cpp plugin/register_log.cpp)
target_link_libraries(unwindcheck-plugin PRIVATE unwindcheck_recorder)
set_target_properties(unwindcheck-plugin PROPERTIES
  PREFIX "" OUTPUT_NAME plugin LIBRARY_OUTPUT_DIRECTORY "${UNWINDCHECK_LIB_DIR}")

unwindcheck_library(trace
  SOURCES record.cpp emulator.cpp tracers.cpp gdb/connection.cpp gdb/stepper.cpp assembler.cpp frame_table.cpp
          declared_chains.cpp
  LINK unwindcheck_recorder unwindcheck_process)
