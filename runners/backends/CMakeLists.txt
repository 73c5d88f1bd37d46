include(sdk/sdk.cmake)
include(sdk/install.cmake)
unwindcheck_library(backend_client SOURCES backend_process.cpp built_in.cpp client.cpp library_backend.cpp module_files.cpp
                    LINK unwindcheck_backend_protocol unwindcheck_process unwindcheck_recording)

# A check starts thousands of backends, and loading libstdc++ would be most of each start. Debian has no
# static fmt, and the shared one loads libstdc++, so one file that every backend links brings its own copy.
set_source_files_properties(sdk/serve.cpp PROPERTIES COMPILE_DEFINITIONS FMT_HEADER_ONLY)
set(quick_start -static-libstdc++ -static-libgcc -no-pie LINKER:--as-needed LINKER:--gc-sections)

# Those of the quick tier; all that are cheap to build; and all that `check --tier full` needs.
add_custom_target(backends)
add_custom_target(all-backends)
add_custom_target(full-tier)
add_dependencies(all-backends backends hosts)
add_dependencies(full-tier all-backends main-job recordings-full)

# unwindcheck_offer(NAME [ARCH A] [HOST H] [TIER T] [BUILT_BY TARGET] COMMAND WORD...) says how the built-in
# backend NAME runs for samples of A, or of any architecture, as a program of H, or of this machine.
# built_in.cpp reads the file. A word that is a path in the library folder must exist for the backend to run.
function(unwindcheck_offer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "ARCH;HOST;TIER;BUILT_BY" "COMMAND")
  foreach(default IN ITEMS ARCH=any HOST=${CMAKE_HOST_SYSTEM_PROCESSOR} TIER=quick BUILT_BY=all-backends)
    string(REPLACE "=" ";" default "${default}")
    list(POP_FRONT default key)
    if(NOT arg_${key})
      set(arg_${key} ${default})
    endif()
  endforeach()
  set_property(GLOBAL APPEND PROPERTY UNWINDCHECK_BACKENDS_${arg_TIER} ${name})
  string(JOIN "\n" lines ${arg_HOST} ${arg_ARCH} ${arg_TIER} ${arg_BUILT_BY} ${arg_COMMAND})
  string(REPLACE "${UNWINDCHECK_LIB_DIR}/" "@LIB@/" lines "${lines}")
  file(GENERATE OUTPUT "${UNWINDCHECK_LIB_DIR}/backends/${name}/${arg_HOST}.${arg_ARCH}.offer" CONTENT "${lines}\n")
endfunction()

# For a backend whose host.cmake builds backend-NAME-ARCH.
function(offer_on_foreign_hosts name arch)
  foreach(host IN LISTS UNWINDCHECK_ARCHS)
    if(NOT host STREQUAL CMAKE_HOST_SYSTEM_PROCESSOR)
      unwindcheck_emulator(emulator ${host})
      unwindcheck_offer(${name} ARCH ${arch} HOST ${host} BUILT_BY hosts
                        COMMAND ${emulator} "${UNWINDCHECK_LIB_DIR}/hosts/${host}/backend-${name}-${arch}")
    endif()
  endforeach()
endfunction()

# unwindcheck_backend(NAME [ARCH A] [TIER T] SOURCES ... [LINK ...]) builds and offers a program for this machine.
function(unwindcheck_backend name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "ARCH;TIER" "SOURCES;LINK")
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
  set(built_by backends)
  if(arg_TIER)
    set(built_by all-backends)
  endif()
  add_dependencies(${built_by} ${target})
  unwindcheck_offer(${name} ARCH ${arg_ARCH} TIER ${arg_TIER} BUILT_BY ${built_by}
                    COMMAND "${UNWINDCHECK_LIB_DIR}/backends/${name}/${arg_ARCH}")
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
