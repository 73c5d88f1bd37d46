find_package(CLI11 REQUIRED)

add_executable(unwindcheck main.cpp bisect.cpp check.cpp compare.cpp completion.cpp coverage.cpp doctor.cpp explain.cpp
               export.cpp list.cpp merge.cpp record.cpp scoreboard.cpp show.cpp)
target_link_libraries(unwindcheck PRIVATE CLI11::CLI11 unwindcheck_bisect unwindcheck_explain unwindcheck_report
                      unwindcheck_core_export unwindcheck_formats unwindcheck_manners unwindcheck_scoreboard unwindcheck_source unwindcheck_system unwindcheck_trace)
target_compile_definitions(unwindcheck PRIVATE UNWINDCHECK_VERSION="${PROJECT_VERSION}")
set_target_properties(unwindcheck PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${UNWINDCHECK_BIN_DIR}")

unwindcheck_test(check SOURCES check_test.cpp jit_test.cpp LINK unwindcheck_judge)
if(BUILD_TESTING)
  target_compile_definitions(check_test PRIVATE FAULTY_BACKEND="$<TARGET_FILE:faulty-backend>")
  add_dependencies(check_test unwindcheck backends faulty-backend)
endif()

unwindcheck_test(coverage SOURCES coverage_test.cpp LINK unwindcheck_judge)
if(BUILD_TESTING)
  add_dependencies(coverage_test unwindcheck backends)
endif()

unwindcheck_test(guidance SOURCES guidance_test.cpp LINK unwindcheck_judge)
if(BUILD_TESTING)
  add_dependencies(guidance_test unwindcheck backends)
endif()

unwindcheck_test(merge SOURCES merge_test.cpp LINK unwindcheck_report)
if(BUILD_TESTING)
  add_dependencies(merge_test unwindcheck backends)
  add_dependencies(browser_test unwindcheck backends)
endif()

unwindcheck_test(export SOURCES export_test.cpp LINK unwindcheck_judge)
if(BUILD_TESTING)
  add_dependencies(export_test unwindcheck)
endif()

unwindcheck_test(hosts SOURCES hosts_test.cpp LINK unwindcheck_judge)
if(BUILD_TESTING)
  target_compile_definitions(hosts_test PRIVATE FAULTY_BACKEND="$<TARGET_FILE:faulty-backend>")
  add_dependencies(hosts_test unwindcheck backends faulty-backend)
endif()
