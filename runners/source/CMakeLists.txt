unwindcheck_library(source SOURCES perf_backend.cpp source_backend.cpp source_tree.cpp tree_build.cpp
                    LINK unwindcheck_backend_client unwindcheck_execution unwindcheck_process PkgConfig::xxhash)
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/toolchains" "${UNWINDCHECK_SHARE_DIR}/toolchains" SYMBOLIC)

set(kit_folder "${UNWINDCHECK_LIB_DIR}/kits")
set(kit_libraries "$<TARGET_LINKER_FILE:fmt::fmt>")
include(kits.cmake)

unwindcheck_test(source SOURCES source_test.cpp LINK unwindcheck_source)
unwindcheck_test(real_trees SOURCES real_trees_test.cpp LINK unwindcheck_source LABEL slow)
if(BUILD_TESTING)
  add_dependencies(source_test unwindcheck backends)
  add_dependencies(real_trees_test unwindcheck backends hosts)
endif()
