find_package(CLI11 REQUIRED)

add_executable(unwindcheck main.cpp record.cpp show.cpp)
target_link_libraries(unwindcheck PRIVATE CLI11::CLI11 unwindcheck_process unwindcheck_trace)
target_compile_definitions(unwindcheck PRIVATE UNWINDCHECK_VERSION="${PROJECT_VERSION}")
set_target_properties(unwindcheck PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${UNWINDCHECK_BIN_DIR}")
