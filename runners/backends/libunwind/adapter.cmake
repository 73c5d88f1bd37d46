foreach(arch IN LISTS UNWINDCHECK_ARCHS)
  unwindcheck_library(libunwind_${arch}_adapter SOURCES adapter.cpp fde_finder.cpp
                      LINK unwindcheck_backend_sdk libunwind::${arch})
  target_compile_definitions(unwindcheck_libunwind_${arch}_adapter
                             PRIVATE UNW_REMOTE_ONLY UNWINDCHECK_TARGET="${arch}")
endforeach()
