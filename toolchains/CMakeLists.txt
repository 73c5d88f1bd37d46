# Every <arch>.cmake here is the toolchain file of one architecture.
file(GLOB toolchain_files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cmake)
list(TRANSFORM toolchain_files REPLACE "\\.cmake$" "" OUTPUT_VARIABLE archs)
set(UNWINDCHECK_ARCHS "${archs}" CACHE INTERNAL "The architectures that have a toolchain file")

# Sets `result` to the value that the toolchain file of `arch` gives to `variable`.
function(unwindcheck_toolchain_setting result arch variable)
  unset(${variable})
  include("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${arch}.cmake")
  set(${result} "${${variable}}" PARENT_SCOPE)
endfunction()

execute_process(COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/fetch-source" libunwind
                OUTPUT_VARIABLE libunwind_source OUTPUT_STRIP_TRAILING_WHITESPACE
                COMMAND_ERROR_IS_FATAL ANY)
# Fetch again if the cache is emptied.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${libunwind_source}/configure")
file(STRINGS "${libunwind_source}/configure" version_line REGEX "^PACKAGE_VERSION=")
string(REGEX REPLACE ".*'(.*)'" "\\1" version "${version_line}")

# libunwind::<arch> is libunwind's remote API for that target. Its users define UNW_REMOTE_ONLY.
foreach(arch IN LISTS UNWINDCHECK_ARCHS)
  set(out "${CMAKE_CURRENT_BINARY_DIR}/libunwind/${arch}")
  string(JOIN " " compiler ${CMAKE_CXX_COMPILER_LAUNCHER} "${CMAKE_C_COMPILER}")
  add_custom_command(
    OUTPUT "${out}/lib/libunwind-remote.a"
    COMMAND "${CMAKE_COMMAND}" -E env "CC=${compiler}"
            "${CMAKE_CURRENT_SOURCE_DIR}/build-libunwind" "${libunwind_source}" ${arch} "${out}"
    DEPENDS build-libunwind common/autotools.sh "${libunwind_source}/configure"
    COMMENT "Building libunwind ${version} for ${arch} samples"
    VERBATIM)
  add_custom_target(libunwind-${arch}-build DEPENDS "${out}/lib/libunwind-remote.a")

  file(MAKE_DIRECTORY "${out}/include")
  add_library(libunwind::${arch} STATIC IMPORTED GLOBAL)
  set_target_properties(libunwind::${arch} PROPERTIES
    IMPORTED_LOCATION "${out}/lib/libunwind-remote.a"
    INTERFACE_INCLUDE_DIRECTORIES "${out}/include")
  add_dependencies(libunwind::${arch} libunwind-${arch}-build)
endforeach()
