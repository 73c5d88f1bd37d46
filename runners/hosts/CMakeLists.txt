# Our programs for one architecture: those that a host.cmake in runners/*/ or runners/backends/*/ defines.
# hosts.cmake configures this project.
cmake_minimum_required(VERSION 3.25)
project(unwindcheck-host LANGUAGES C CXX ASM)

cmake_path(SET UNWINDCHECK_TOOLCHAINS NORMALIZE "${PROJECT_SOURCE_DIR}/../../toolchains")
set(UNWINDCHECK_HOST ${CMAKE_SYSTEM_PROCESSOR})
set(UNWINDCHECK_HOST_DIR "${UNWINDCHECK_LIB_DIR}/hosts/${UNWINDCHECK_HOST}")
include("${UNWINDCHECK_TOOLCHAINS}/common/language.cmake")
add_compile_options(-ffunction-sections -fdata-sections -Wno-psabi)
add_compile_definitions(_FILE_OFFSET_BITS=64)

# Debian's cross compilers look in /usr/include last, and fmt's headers are the same for all.
add_library(fmt::fmt INTERFACE IMPORTED)
target_compile_definitions(fmt::fmt INTERFACE FMT_HEADER_ONLY)
include(../library.cmake)
include(../backends/sdk/sdk.cmake)

# unwindcheck_host_program(NAME SOURCES ... [LINK ...]) defines the program UNWINDCHECK_HOST_DIR/NAME.
function(unwindcheck_host_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK")
  list(TRANSFORM arg_SOURCES PREPEND "${CMAKE_CURRENT_LIST_DIR}/" REGEX "^[^/$]")
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE ${arg_LINK})
  target_link_options(${name} PRIVATE LINKER:--gc-sections)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${UNWINDCHECK_HOST_DIR}")
endfunction()

# Unpacks these Debian packages of the host's architecture, and sets `result` to their root.
function(unwindcheck_host_packages result first)
  set(root "${PROJECT_BINARY_DIR}/packages/${first}")
  file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/packages")
  execute_process(COMMAND "${UNWINDCHECK_TOOLCHAINS}/fetch-packages" "${root}" ${UNWINDCHECK_DEBIAN_ARCH} ${first} ${ARGN}
                  COMMAND_ERROR_IS_FATAL ANY)
  # Fetch again if the cache is emptied.
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${root}/etc/ld.so.cache")
  set(${result} "${root}" PARENT_SCOPE)
endfunction()

file(GLOB parts CONFIGURE_DEPENDS ../*/host.cmake ../backends/*/host.cmake)
foreach(part IN LISTS parts)
  cmake_path(NORMAL_PATH part)
  include("${part}")
endforeach()
