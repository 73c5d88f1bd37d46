unwindcheck_library(kernel
  SOURCES bpf_family.cpp case_record.cpp code_image.cpp entry_family.cpp interrupter.cpp orc.cpp session.cpp symbols.cpp
          trials.cpp visited_code.cpp
  LINK unwindcheck_guest unwindcheck_kernel_answers unwindcheck_kernel_facts unwindcheck_trace)
add_dependencies(system-tier backend-kernel-bpf-any)

unwindcheck_test(kernel SOURCES bpf_family_test.cpp symbols_test.cpp LINK unwindcheck_kernel)
unwindcheck_test(slow_kernel SOURCES slow_kernel_test.cpp LINK unwindcheck_kernel LABEL slow)
if(BUILD_TESTING)
  add_executable(alter-orc alter_orc.cpp)
  target_link_libraries(alter-orc PRIVATE unwindcheck_kernel)
  set_target_properties(alter-orc PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
  target_compile_definitions(slow_kernel_test PRIVATE ALTER_ORC="$<TARGET_FILE:alter-orc>")
  add_dependencies(kernel_test system-tier)
  add_dependencies(slow_kernel_test system-tier alter-orc)
endif()
