# What ci/check builds: no tests, no benchmarks.
add_custom_target(main-job)
foreach(part IN ITEMS unwindcheck unwindcheck-plugin backends recordings)
  if(TARGET ${part})
    add_dependencies(main-job ${part})
  endif()
endforeach()
