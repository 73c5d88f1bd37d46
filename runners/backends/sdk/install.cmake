# `cmake --install build --component sdk` gives the CMake package unwindcheck, with unwindcheck::backend_sdk.
include(GNUInstallDirs)
set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/unwindcheck")

foreach(name IN ITEMS base arch sample backend_protocol backend_sdk)
  set_target_properties(unwindcheck_${name} PROPERTIES EXPORT_NAME ${name})
  install(TARGETS unwindcheck_${name} EXPORT sdk COMPONENT sdk
          INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/unwindcheck")
endforeach()
target_compile_features(unwindcheck_backend_sdk INTERFACE cxx_std_${CMAKE_CXX_STANDARD})
install(EXPORT sdk NAMESPACE unwindcheck:: DESTINATION "${package_folder}" COMPONENT sdk)
install(FILES "${CMAKE_CURRENT_LIST_DIR}/unwindcheck-config.cmake" DESTINATION "${package_folder}" COMPONENT sdk)

foreach(header IN ITEMS arch/arch backends/identity backends/protocol backends/sdk/adapter backends/sdk/address_space
                        recording/sample support/bytes support/error support/files support/wire)
  cmake_path(GET header PARENT_PATH folder)
  install(FILES "${PROJECT_SOURCE_DIR}/runners/${header}.hpp"
          DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/unwindcheck/${folder}" COMPONENT sdk)
endforeach()

if(BUILD_TESTING)
  set(example "${PROJECT_SOURCE_DIR}/examples/adapter")
  add_test(NAME sdk.example_builds_and_runs
           COMMAND "${CMAKE_CURRENT_LIST_DIR}/example-test" "${PROJECT_BINARY_DIR}" "${example}")
  set_tests_properties(sdk.example_builds_and_runs PROPERTIES LABELS sdk)

  # So that clang-tidy knows how to compile it.
  add_library(example-adapter OBJECT EXCLUDE_FROM_ALL "${example}/adapter.cpp")
  target_link_libraries(example-adapter PRIVATE unwindcheck_backend_sdk)
endif()
