# Only ci/plant-faults builds these, and it runs the tests.
find_package(CLI11 REQUIRED)
pkg_check_modules(tomlplusplus REQUIRED IMPORTED_TARGET tomlplusplus)

unwindcheck_library(planting SOURCES c_text.cpp ledger.cpp line_rules.cpp mutations.cpp
                    LINK unwindcheck_base PkgConfig::tomlplusplus)

add_executable(plant-faults main.cpp campaign.cpp coverage.cpp gate.cpp population.cpp workshop.cpp)
target_link_libraries(plant-faults PRIVATE unwindcheck_planting unwindcheck_source unwindcheck_judge CLI11::CLI11
                                           PkgConfig::tomlplusplus)
target_compile_definitions(plant-faults PRIVATE PLANTING_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
# Its time goes to the compiler and the gate.
target_compile_options(plant-faults PRIVATE -O0)
set_target_properties(plant-faults PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${UNWINDCHECK_BIN_DIR}")
add_dependencies(plant-faults unwindcheck backends)

if(BUILD_TESTING)
  add_executable(planting_test planting_test.cpp)
  target_link_libraries(planting_test PRIVATE unwindcheck_planting unwindcheck_testing GTest::gmock_main)
  target_compile_options(planting_test PRIVATE -O0)
  add_custom_command(TARGET planting_test POST_BUILD COMMAND planting_test --gtest_brief=1)
  add_dependencies(plant-faults planting_test)
endif()
