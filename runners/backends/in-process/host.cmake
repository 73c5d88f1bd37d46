set(arch_folder "${CMAKE_CURRENT_LIST_DIR}/../../arch/${UNWINDCHECK_HOST}")
include("${arch_folder}/in_process.cmake")
file(GLOB signal_context "${arch_folder}/signal_context.*")
unwindcheck_host_program(in-process
  SOURCES frame_collector.cpp guard.cpp interruption.cpp loaded_objects.cpp main.cpp pages.cpp revived_memory.cpp
          snapshot.cpp ${signal_context}
  LINK unwindcheck_backend_sdk)
target_include_directories(in-process PRIVATE "${CMAKE_CURRENT_LIST_DIR}/include")
target_compile_definitions(in-process PRIVATE UNWINDCHECK_HOST="${UNWINDCHECK_HOST}"
                           UNWINDCHECK_STACK_BYTES=${in_process_stack} UNWINDCHECK_PADDING_BYTES=${in_process_padding}
                           UNWINDCHECK_HANDLER_ATTRIBUTE=${in_process_handler_attribute})
# A fortified longjmp refuses to move between stacks as interruption.cpp does.
target_compile_options(in-process PRIVATE -U_FORTIFY_SOURCE)
# libgcc_s is linked dynamically so that it comes before libc, which on i686 exports an _Unwind_Find_FDE that would
# not see our list of modules.
target_link_options(in-process PRIVATE -static-libstdc++ -shared-libgcc -no-pie LINKER:--as-needed
                    LINKER:-Ttext-segment=${in_process_address}
                    LINKER:--export-dynamic-symbol=dl_iterate_phdr LINKER:--export-dynamic-symbol=_dl_find_object)

include("${CMAKE_CURRENT_LIST_DIR}/unwinders.cmake")
unwindcheck_unwinder_library(in-process-probe probe.c)
