foreach(host IN LISTS UNWINDCHECK_ARCHS)
  set(emulator "")
  if(NOT host STREQUAL CMAKE_HOST_SYSTEM_PROCESSOR)
    unwindcheck_emulator(emulator ${host})
  endif()
  unwindcheck_offer(libunwind-coredump ARCH ${host} HOST ${host} TIER full BUILT_BY libunwind-native
                    COMMAND ${emulator} "${UNWINDCHECK_LIB_DIR}/hosts/${host}/libunwind-coredump")
endforeach()
