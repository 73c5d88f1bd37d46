# A sample as a stopped process. It needs only the SDK, so that it builds for every host.
cmake_path(SET arch_folder NORMALIZE "${CMAKE_CURRENT_LIST_DIR}/../../arch")
file(GLOB debugging_sources CONFIGURE_DEPENDS "${arch_folder}/debugging.cpp" "${arch_folder}/*/debugging.cpp")
unwindcheck_library(core_file SOURCES core_file.cpp image_headers.cpp link_map.cpp memory_map.cpp ${debugging_sources}
                    LINK unwindcheck_backend_sdk)
