# Real adapters with one mistake in their wiring, and the tests that the corpus catches each.
unwindcheck_test(miswiring SOURCES miswiring_test.cpp LINK unwindcheck_judge nlohmann_json::nlohmann_json)
target_compile_definitions(miswiring_test PRIVATE MISWIRED="${PROJECT_BINARY_DIR}/tests/miswired-")
add_dependencies(miswiring_test unwindcheck)

# Defines build/tests/miswired-NAME for each NAME, around the library unwindcheck_NAME_adapter.
function(add_miswired_backends factory)
  add_library(miswired_${factory} OBJECT miswired_backend.cpp)
  target_compile_definitions(miswired_${factory} PRIVATE MAKE_ADAPTER=${factory})
  target_link_libraries(miswired_${factory} PUBLIC unwindcheck_backend_sdk unwindcheck_backend_client)
  foreach(name IN LISTS ARGN)
    add_executable(miswired-${name})
    target_link_libraries(miswired-${name} PRIVATE miswired_${factory} unwindcheck_${name}_adapter)
    set_target_properties(miswired-${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
    add_dependencies(miswiring_test miswired-${name})
  endforeach()
endfunction()

list(TRANSFORM UNWINDCHECK_ARCHS PREPEND libunwind_ OUTPUT_VARIABLE libunwind_adapters)
add_miswired_backends(makeLibunwindAdapter ${libunwind_adapters})
add_miswired_backends(makeLibdwAdapter libdw)
