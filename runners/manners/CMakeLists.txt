unwindcheck_library(manners SOURCES conversation.cpp manners.cpp LINK unwindcheck_backend_client)

if(BUILD_TESTING)
  add_executable(rude-backend rude_backend.cpp)
  target_link_libraries(rude-backend PRIVATE unwindcheck_libdw_adapter)
  set_target_properties(rude-backend PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")

  unwindcheck_test(manners SOURCES manners_test.cpp LINK unwindcheck_judge)
  target_compile_definitions(manners_test PRIVATE RUDE_BACKEND="$<TARGET_FILE:rude-backend>"
                                                  FAULTY_BACKEND="$<TARGET_FILE:faulty-backend>")
  add_dependencies(manners_test unwindcheck rude-backend faulty-backend)
endif()
