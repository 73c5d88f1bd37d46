# libunwind::<arch> is libunwind's remote API for that target, built with this project's C compiler. Its users
# define UNW_REMOTE_ONLY.
cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH toolchains)
execute_process(COMMAND "${toolchains}/fetch-source" libunwind
                OUTPUT_VARIABLE libunwind_source OUTPUT_STRIP_TRAILING_WHITESPACE
                COMMAND_ERROR_IS_FATAL ANY)
# Fetch again if the cache is emptied.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${libunwind_source}/configure")
file(STRINGS "${libunwind_source}/configure" version_line REGEX "^PACKAGE_VERSION=")
string(REGEX REPLACE ".*'(.*)'" "\\1" version "${version_line}")

foreach(arch IN LISTS UNWINDCHECK_ARCHS)
  set(out "${CMAKE_CURRENT_BINARY_DIR}/libunwind/${arch}")
  string(JOIN " " compiler ${CMAKE_CXX_COMPILER_LAUNCHER} "${CMAKE_C_COMPILER}")
  add_custom_command(
    OUTPUT "${out}/lib/libunwind-remote.a"
    COMMAND "${CMAKE_COMMAND}" -E env "CC=${compiler}"
            "${toolchains}/build-libunwind" "${libunwind_source}" ${arch} "${out}"
    DEPENDS "${toolchains}/build-libunwind" "${toolchains}/common/autotools.sh" "${libunwind_source}/configure"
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
