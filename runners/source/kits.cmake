# The kits from which toolchains/link-backend makes backends of source trees, in `kit_folder`. They are linked with
# `kit_libraries` too.

# Appends to `archives` our static library `target` and those that it needs.
function(collect_archives target)
  list(APPEND archives "$<TARGET_FILE:${target}>")
  get_target_property(needed ${target} LINK_LIBRARIES)
  list(FILTER needed INCLUDE REGEX "^unwindcheck_")
  foreach(library IN LISTS needed)
    collect_archives(${library})
  endforeach()
  list(REMOVE_DUPLICATES archives)
  set(archives "${archives}" PARENT_SCOPE)
endfunction()

# Writes the kit from which toolchains/link-backend makes the backend `name` for a source tree. With
# HEADERS, the adapter is compiled again, with FLAGS, for a tree whose headers differ from those.
function(write_kit name arch adapter)
  cmake_parse_arguments(PARSE_ARGV 3 arg "" "HEADERS" "FLAGS;LIBRARIES")
  get_target_property(sources ${adapter} SOURCES)
  get_target_property(link_flags backend-${name}-${arch} LINK_OPTIONS)
  list(TRANSFORM link_flags REPLACE "^LINKER:" "-Wl,")
  set(archives "$<TARGET_OBJECTS:backend-${name}-${arch}>")
  collect_archives(unwindcheck_backend_sdk)

  set(cxx "${CMAKE_CXX_COMPILER}")
  set(adapter "$<TARGET_FILE:${adapter}>")
  set(adapter_headers "${arg_HEADERS}")
  set(adapter_sources "${sources}")
  set(adapter_flags -std=c++${CMAKE_CXX_STANDARD} -O1 -DFMT_HEADER_ONLY "-I${CMAKE_CURRENT_FUNCTION_LIST_DIR}/.." ${arg_FLAGS})
  set(libraries ${kit_libraries} -pthread ${arg_LIBRARIES})
  set(kit "")
  foreach(variable IN ITEMS cxx adapter adapter_headers adapter_sources adapter_flags archives link_flags libraries)
    list(JOIN ${variable} "\" \"" words)
    string(APPEND kit "${variable}=(\"${words}\")\n")
  endforeach()
  file(GENERATE OUTPUT "${kit_folder}/${name}-${arch}" CONTENT "${kit}")
endfunction()

foreach(arch IN LISTS UNWINDCHECK_ARCHS)
  get_target_property(headers libunwind::${arch} INTERFACE_INCLUDE_DIRECTORIES)
  get_target_property(flags unwindcheck_libunwind_${arch}_adapter COMPILE_DEFINITIONS)
  list(TRANSFORM flags PREPEND -D)
  list(TRANSFORM flags REPLACE "\"" "\\\\\"")
  write_kit(libunwind ${arch} unwindcheck_libunwind_${arch}_adapter HEADERS "${headers}" FLAGS ${flags})
endforeach()
# libdw keeps its ABI, so one adapter serves every version.
write_kit(libdw any unwindcheck_libdw_adapter LIBRARIES -lz -ldl)
