include(core.cmake)
unwindcheck_library(core_export SOURCES core_export.cpp
                    LINK unwindcheck_core_file unwindcheck_formats unwindcheck_backend_client)

unwindcheck_test(core_export SOURCES core_export_test.cpp memory_map_test.cpp LINK unwindcheck_core_file unwindcheck_judge)
if(BUILD_TESTING)
  add_dependencies(core_export_test unwindcheck)
endif()
