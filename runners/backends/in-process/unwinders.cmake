# For the folders of the built-in in-process backends.
include_guard()

# In a host.cmake: builds the library of the backend NAME.
function(unwindcheck_unwinder_library name source)
  add_library(${name} MODULE "${CMAKE_CURRENT_LIST_DIR}/${source}")
  target_include_directories(${name} PRIVATE "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/include")
  set_target_properties(${name} PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY "${UNWINDCHECK_HOST_DIR}")
endfunction()

# Sets `result` to the words that start QEMU for the program in-process. The keys of pointer authentication come
# from the seed and the CPU, so both are the recording's. With a guest base, low addresses can be mapped anywhere.
function(unwindcheck_in_process_emulator result arch)
  include("${PROJECT_SOURCE_DIR}/runners/arch/${arch}/in_process.cmake")
  unwindcheck_emulator(emulator ${arch})
  if("-L" IN_LIST emulator)
    # Or the machine's ld.so.cache could lead to another libc than the dynamic linker's.
    list(APPEND emulator -E LD_LIBRARY_PATH=/lib)
  endif()
  set(${result} ${emulator} @CPU@ -seed 1 -B 0x100000000 -s ${in_process_stack} PARENT_SCOPE)
endfunction()

# In a CMakeLists.txt: offers the backend NAME on each architecture.
function(unwindcheck_offer_in_process name)
  foreach(arch IN LISTS UNWINDCHECK_ARCHS)
    unwindcheck_in_process_emulator(emulator ${arch})
    set(folder "${UNWINDCHECK_LIB_DIR}/hosts/${arch}")
    unwindcheck_offer(${name} ARCH ${arch} HOST ${arch} TIER full BUILT_BY host-${arch}
                      COMMAND ${emulator} "${folder}/in-process" "${folder}/${name}.so")
  endforeach()
endfunction()
