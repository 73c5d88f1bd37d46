# What ci/check builds: no tests, no benchmarks.
add_custom_target(main-job)
foreach(part IN ITEMS unwindcheck unwindcheck-plugin backends recordings)
  if(TARGET ${part})
    add_dependencies(main-job ${part})
  endif()
endforeach()

if(BUILD_TESTING)
  add_test(NAME templates.lint COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/templates/lint-test")
  add_test(NAME templates.run COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/templates/run-test" $<TARGET_FILE:unwindcheck>)
  set_tests_properties(templates.lint templates.run PROPERTIES LABELS slow)
endif()
