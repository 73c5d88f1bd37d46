include(unwinders.cmake)
foreach(arch IN LISTS UNWINDCHECK_ARCHS)
  unwindcheck_in_process_emulator(emulator ${arch})
  list(JOIN emulator "\n" lines)
  file(GENERATE OUTPUT "${UNWINDCHECK_LIB_DIR}/hosts/${arch}/in-process.emulator" CONTENT "${lines}\n")
endforeach()
configure_file(include/unwindcheck.h "${PROJECT_BINARY_DIR}/include/unwindcheck.h" COPYONLY)

unwindcheck_test(in_process SOURCES in_process_test.cpp LINK unwindcheck_backend_client)
if(BUILD_TESTING)
  target_compile_definitions(in_process_test PRIVATE MANUAL_PAGE="${PROJECT_SOURCE_DIR}/docs/in-process.md"
                             INCLUDE_FOLDER="${PROJECT_BINARY_DIR}/include")
  add_dependencies(in_process_test hosts unwindcheck)
endif()
