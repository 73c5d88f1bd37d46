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

include(common/libunwind.cmake)
