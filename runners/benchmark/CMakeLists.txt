# Not part of the default build: `ci/benchmark` builds and runs it.
add_executable(unwindcheck-benchmark EXCLUDE_FROM_ALL main.cpp recording_speed.cpp checking_speed.cpp)
target_link_libraries(unwindcheck-benchmark PRIVATE unwindcheck_trace unwindcheck_judge
                      unwindcheck_libdw_adapter)
target_compile_definitions(unwindcheck-benchmark PRIVATE
                           UNWINDCHECK_CASE_PROGRAMS="${PROJECT_BINARY_DIR}/cases")
set_target_properties(unwindcheck-benchmark PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${UNWINDCHECK_BIN_DIR}")
add_dependencies(unwindcheck-benchmark unwindcheck unwindcheck-plugin backends cases)
