unwindcheck_library(generator SOURCES call_graph.cpp source_text.cpp LINK fmt::fmt)
add_executable(generate-case EXCLUDE_FROM_ALL main.cpp)
target_link_libraries(generate-case PRIVATE unwindcheck_generator unwindcheck_base)
unwindcheck_test(generator SOURCES generator_test.cpp LINK unwindcheck_generator)
