unwindcheck_library(backend_protocol SOURCES protocol.cpp LINK unwindcheck_sample)
unwindcheck_library(backend_sdk SOURCES sdk/address_space.cpp sdk/serve.cpp LINK unwindcheck_backend_protocol)
unwindcheck_library(backend_client SOURCES backend_process.cpp built_in.cpp client.cpp module_files.cpp
                    LINK unwindcheck_backend_protocol unwindcheck_process unwindcheck_recording)

# A check starts thousands of backends, and loading libstdc++ would be most of each start. Debian has no
# static fmt, and the shared one loads libstdc++, so one file that every backend links brings its own copy.
set_source_files_properties(sdk/serve.cpp PROPERTIES COMPILE_DEFINITIONS FMT_HEADER_ONLY)
set(quick_start -static-libstdc++ -static-libgcc -no-pie LINKER:--as-needed LINKER:--gc-sections)

add_custom_target(backends)

# unwindcheck_backend(NAME [ARCH A] SOURCES ... [LINK ...]) defines the program of the built-in backend NAME,
# for samples of one architecture or of any.
function(unwindcheck_backend name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "ARCH" "SOURCES;LINK")
  if(NOT arg_ARCH)
    set(arg_ARCH any)
  endif()
  set(target backend-${name}-${arg_ARCH})
  add_executable(${target} ${arg_SOURCES})
  target_link_libraries(${target} PRIVATE ${arg_LINK} unwindcheck_backend_sdk)
  target_link_options(${target} PRIVATE ${quick_start})
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME ${arg_ARCH}
    RUNTIME_OUTPUT_DIRECTORY "${UNWINDCHECK_LIB_DIR}/backends/${name}")
  add_dependencies(backends ${target})
endfunction()

# A backend is a folder with a CMakeLists.txt.
file(GLOB backend_lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list_file IN LISTS backend_lists)
  cmake_path(GET list_file PARENT_PATH folder)
  add_subdirectory("${folder}")
endforeach()

if(BUILD_TESTING)
  add_executable(faulty-backend faulty_backend.cpp)
  target_link_libraries(faulty-backend PRIVATE unwindcheck_libdw_adapter)
  target_link_options(faulty-backend PRIVATE ${quick_start})
  set_target_properties(faulty-backend PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")

  unwindcheck_test(backends SOURCES protocol_test.cpp client_test.cpp adapters_test.cpp
                   LINK unwindcheck_backend_client)
  target_compile_definitions(backends_test PRIVATE FAULTY_BACKEND="$<TARGET_FILE:faulty-backend>")
  add_dependencies(backends_test backends faulty-backend)
endif()
