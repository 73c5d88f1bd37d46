unwindcheck_backend(reference SOURCES main.cpp LINK unwindcheck_cfi)

unwindcheck_test(reference SOURCES reference_test.cpp LINK unwindcheck_backend_client LABEL cfi)
if(BUILD_TESTING)
  add_dependencies(reference_test backend-reference-any)
endif()
